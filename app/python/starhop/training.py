"""`train` and `sweep` as functions. They load LibTorch when they are first called."""

import json
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from ._jobs import SHIPPED_NETWORKS, PathLike, run_job, settings_of

Callback = Callable[[dict[str, Any]], object]


def _run(name: str, *arguments: object, callback: Callback | None) -> Any:
    from . import _learn

    _learn.set_shipped_networks(SHIPPED_NETWORKS)
    return run_job(getattr(_learn, name), *arguments, lambda metric: callback and callback(json.loads(metric)))


def train(config: PathLike = "", *, run: PathLike = "", callback: Callback | None = None, **flags: object) -> Any:
    """`callback` is given each new line of metrics.jsonl, with the run's folder as "run".

    A run that collapses or diverges returns that as its "status".
    """
    return _run("train", os.fspath(config), settings_of(flags), os.fspath(run), callback=callback)


def sweep(
    config: PathLike = "",
    *,
    variants: Iterable[str | Mapping[str, object]],
    out: PathLike,
    set: Mapping[str, object] | None = None,
    callback: Callback | None = None,
    **flags: object,
) -> Any:
    """Each variant is the settings of one --try."""
    tries = [one if isinstance(one, str) else " ".join(settings_of({"set": one})) for one in variants]
    common = settings_of({"set": set})
    return _run("sweep", os.fspath(config), common, tries, settings_of(flags), os.fspath(out), callback=callback)
