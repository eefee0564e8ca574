"""`train` and `sweep` as functions. They load LibTorch when they are first called."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from ._jobs import PathLike, learn_module, run_job, settings_of

if TYPE_CHECKING:
    from ._models import Loss, Model, Optimiser

Callback = Callable[[dict[str, Any]], object]


def _run(name: str, *arguments: object, callback: Callback | None, **models: object) -> Any:
    job = getattr(learn_module(), name)
    return run_job(job, *arguments, lambda metric: callback and callback(json.loads(metric)), **models)


def _kind_of(model: object) -> list[str]:
    return [] if model is None else ["network.kind=python"]


def train(
    config: PathLike = "",
    *,
    run: PathLike = "",
    callback: Callback | None = None,
    model: "Model | None" = None,
    loss: "Loss | None" = None,
    optimiser: "Optimiser | None" = None,
    **flags: object,
) -> Any:
    """`callback` is given each new line of metrics.jsonl, with the run's folder as "run".

    `model` is a torch.nn.Module with a policy, or a class that makes one from a Game (docs/alphazero.md).

    A run that collapses or diverges returns that as its "status".
    """
    settings = settings_of(flags) + _kind_of(model)
    models = {"model": model, "loss": loss, "optimiser": optimiser}
    return _run("train", os.fspath(config), settings, os.fspath(run), callback=callback, **models)


def sweep(
    config: PathLike = "",
    *,
    variants: Iterable[str | Mapping[str, object]],
    out: PathLike,
    set: Mapping[str, object] | None = None,
    callback: Callback | None = None,
    model: "Model | None" = None,
    loss: "Loss | None" = None,
    optimiser: "Optimiser | None" = None,
    **flags: object,
) -> Any:
    """Each variant is the settings of one --try."""
    tries = [one if isinstance(one, str) else " ".join(settings_of({"set": one})) for one in variants]
    common = settings_of({"set": set}) + _kind_of(model)
    models = {"model": model, "loss": loss, "optimiser": optimiser}
    return _run(
        "sweep", os.fspath(config), common, tries, settings_of(flags), os.fspath(out), callback=callback, **models
    )
