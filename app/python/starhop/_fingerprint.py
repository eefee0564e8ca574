"""Tells callables apart by their code and the data that it can reach.

A pickle will not do: it names a function without its code, and its bytes differ from one process to the next.
"""

import hashlib
import io
import random
import secrets
import site
import sys
import sysconfig
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType, FunctionType, MappingProxyType, ModuleType
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

_LIBRARIES = ("<frozen", sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages())
# Their state differs between two runs of one script, and does not make another player.
_INCIDENTAL = (
    *(random.Random, np.random.Generator, np.random.RandomState),
    *(io.IOBase, type(threading.Lock()), type(threading.RLock())),
)
_CLASS_BOOKKEEPING = {"__dict__", "__weakref__", "__doc__", "__firstlineno__", "__slotnames__", "_abc_impl"}
_CLASS_BOOKKEEPING |= {"__annotations__", "__dataclass_fields__", "__dataclass_params__", "__orig_bases__"}

_tokens: WeakKeyDictionary[object, str] = WeakKeyDictionary()
_before_playing: dict[str, str] = {}


@contextmanager
def fingerprints(players: list[Any]) -> Iterator[list[str]]:
    """For a command that these play in. What a callable changes as it plays, such as a cache, leaves it the same."""
    found = [_before_playing.get(digest, digest) for digest in map(_digest_of, players)]
    try:
        yield found
    finally:
        _before_playing.update(zip(map(_digest_of, players), found, strict=True))


def _digest_of(player: object) -> str:
    return _Walk().digest(player).hex()


def _is_library(module: object) -> bool:
    name, file = getattr(module, "__name__", "__main__"), getattr(module, "__file__", None)
    if file is None:
        return name in sys.builtin_module_names
    return name.partition(".")[0] == "starhop" or str(file).startswith(_LIBRARIES)


def _names_in(code: CodeType) -> set[str]:
    return set(code.co_names).union(*(_names_in(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def _token_of(value: object) -> str:
    """Stands for an object that cannot be looked into, and so matches only itself, in this process."""
    try:
        return _tokens.setdefault(value, secrets.token_hex())
    except TypeError:
        return secrets.token_hex()


class _Walk:
    def __init__(self) -> None:
        # By id. Holding each object keeps its id from being used again.
        self.seen: dict[int, tuple[object, bytes]] = {}

    def digest(self, value: Any) -> bytes:
        hasher = hashlib.blake2b(type(value).__name__.encode(), digest_size=8)
        if type(value) in (bytes, bytearray):
            hasher.update(value)
        elif value is None or type(value) in (bool, int, float, complex, str):
            hasher.update(ascii(value).encode())
        elif id(value) in self.seen:
            return self.seen[id(value)][1]
        else:
            self.seen[id(value)] = value, b"cycle"
            try:
                hasher.update(b"".join([self.digest(part) for part in self.parts(value)]))
            except Exception:  # an object's own reducer may raise anything
                hasher.update(_token_of(value).encode())
            self.seen[id(value)] = value, hasher.digest()
        return hasher.digest()

    def parts(self, value: Any) -> list[Any]:
        torch = sys.modules.get("torch")
        if isinstance(value, _INCIDENTAL) or (torch and isinstance(value, torch.Generator)):
            return []
        if torch and isinstance(value, torch.Tensor):
            return [value.detach().cpu().double().numpy()]
        if type(value) is np.ndarray and not value.dtype.hasobject:
            return [value.shape, str(value.dtype), hashlib.blake2b(value.tobytes()).digest()]
        if type(value) in (list, tuple):
            return list(value)
        if type(value) in (dict, MappingProxyType):
            return list(value.items())
        if type(value) in (set, frozenset):
            return sorted(map(self.digest, value))
        if isinstance(value, ModuleType):
            return [value.__name__]
        if isinstance(value, CodeType):
            return [value.co_code, value.co_consts, value.co_names, value.co_argcount]
        if isinstance(value, FunctionType):
            return self.function_parts(value)
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, property):
            return [value.fget]
        if isinstance(value, type):
            if _is_library(sys.modules.get(value.__module__)):
                return [value.__module__, value.__qualname__]
            return [value.__bases__, [item for item in vars(value).items() if item[0] not in _CLASS_BOOKKEEPING]]
        reduced = value.__reduce_ex__(4)
        if isinstance(reduced, str):  # a global's name, as for a ufunc or a cached function
            return [reduced, getattr(value, "__wrapped__", None)]
        # A method reduces to its object and its name, and a container to iterators over its items.
        return [list(part) if isinstance(part, Iterator) else part for part in reduced]

    def function_parts(self, function: FunctionType) -> list[Any]:
        cells = [cell.cell_contents for cell in function.__closure__ or ()]
        parts = [function.__code__, function.__defaults__, function.__kwdefaults__, cells, vars(function)]
        if _is_library(sys.modules.get(function.__globals__.get("__name__", ""))):
            return parts
        # The globals that it names, and what it names in those that are the user's own modules.
        names = sorted(_names_in(function.__code__))
        scopes: list[dict[Any, Any]] = [function.__globals__, dict(enumerate(cells))]
        for scope in scopes:
            for value in [scope[name] for name in (*names, *range(len(cells))) if name in scope]:
                parts.append(value)
                is_own_module = isinstance(value, ModuleType) and not _is_library(value)
                if is_own_module and not any(vars(value) is known for known in scopes):
                    scopes.append(vars(value))
        return parts
