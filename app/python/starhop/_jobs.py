"""What the functions that run jobs share."""

import json
import os
import sysconfig
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

PathLike = str | os.PathLike[str]

_beside = Path(__file__).parent / "models"
SHIPPED_NETWORKS = str(_beside if _beside.exists() else Path(sysconfig.get_path("data"), "share/starhop/models"))

# Flags whose keys have other names.
_KEYS = {"sprt": "sprt.elo", "data": "data.path"}

# Signals and the limit on threads belong to the whole process.
_running = threading.Lock()


def learn_module() -> Any:
    """It loads LibTorch, so it is imported only when it is needed."""
    from . import _learn

    _learn.set_shipped_networks(SHIPPED_NETWORKS)
    return _learn


@contextmanager
def using_models(model: Any = None, loss: Any = None, optimiser: Any = None) -> Iterator[None]:
    """Lets jobs use a torch.nn.Module, a class or function that makes one, or a list of those."""
    models = list(model) if isinstance(model, list | tuple) else [] if model is None else [model]
    if not models:
        if loss is not None or optimiser is not None:
            raise ValueError("loss and optimiser are for a model of your own; pass model= too")
        yield
        return

    from ._models import Models

    learn_module().models = given = Models(models, loss, optimiser)
    try:
        yield
    except RuntimeError as error:
        raise error from (given.failures[0] if given.failures else error.__cause__)
    finally:
        learn_module().models = None


def run_job(job: Callable[..., str], *arguments: object, **models: Any) -> Any:
    if not _running.acquire(blocking=False):
        raise RuntimeError("another of Starhop's jobs is running in this process")
    try:
        with using_models(**models):
            return json.loads(job(*arguments))
    finally:
        _running.release()


def settings_of(flags: Mapping[str, object]) -> list[str]:
    """As KEY=VALUE. Those of `set` come last, as on the command line."""
    given = {_KEYS.get(flag, flag): value for flag, value in flags.items() if flag != "set" and value is not None}
    more = flags.get("set") or {}
    if not isinstance(more, Mapping):
        return [*settings_of(given), str(more)]
    return [f"{key}={_text(value)}" for key, value in (*given.items(), *more.items())]


def _text(value: object) -> str:
    if not isinstance(value, list | tuple | range):
        return str(value)
    value = [os.fspath(item) if isinstance(item, os.PathLike) else item for item in value]
    # A PLAYER may hold commas, so a list of texts is written as YAML.
    if all(isinstance(item, str) and not item.replace(".", "").lstrip("-").isdigit() for item in value):
        return json.dumps(list(value), ensure_ascii=False, separators=(",", ":"))
    return ",".join(map(str, value))
