"""A digest of a Python agent's code and settings that is the same in every process."""

from __future__ import annotations

import functools
import hashlib
import sys
import sysconfig
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

_MOST_DEPTH = 12
_INSTALLED = (*sysconfig.get_paths().values(), str(Path(__file__).parents[1]))
_BOOKKEEPING = {
    "__dict__",
    "__doc__",
    "__firstlineno__",
    "__module__",
    "__slotnames__",
    "__weakref__",
}


def digest(thing: Any) -> str:
    """It follows attributes, arguments and the globals that code uses, but not into libraries."""
    hashed = hashlib.sha256()
    for piece in _pieces(thing, {}, 0):
        hashed.update(piece)
    return hashed.hexdigest()[:16]


def _pieces(thing: Any, seen: dict[int, Any], depth: int) -> Iterator[bytes]:
    if isinstance(thing, str | bytes | int | float | Path | None):
        yield repr(thing).encode()
    elif isinstance(thing, np.ndarray | np.generic) and thing.dtype != object:
        yield thing.tobytes()
    elif id(thing) not in seen and depth < _MOST_DEPTH:
        # Holding on to it keeps its id from being used again.
        seen[id(thing)] = thing
        for part in _parts(thing):
            yield from _pieces(part, seen, depth + 1)


def _parts(thing: Any) -> list[Any]:
    if isinstance(thing, ModuleType):
        file = getattr(thing, "__file__", None)
        return [
            Path(file).read_bytes()
            if file and not _is_installed(thing.__name__)
            else thing.__name__
        ]
    if isinstance(thing, type | FunctionType) and _is_installed(thing.__module__):
        return [thing.__module__, thing.__qualname__]
    if isinstance(thing, type):
        members = [
            (name, member) for name, member in vars(thing).items() if name not in _BOOKKEEPING
        ]
        return [*thing.__bases__, *(each for pair in members for each in pair)]
    if isinstance(thing, FunctionType):
        used = [
            thing.__globals__[name] for name in _names(thing.__code__) if name in thing.__globals__
        ]
        cells = [cell.cell_contents for cell in thing.__closure__ or ()]
        return [thing.__code__, thing.__defaults__, thing.__kwdefaults__, *cells, *used]
    if isinstance(thing, CodeType):
        return [thing.co_code, *thing.co_names, *thing.co_consts]
    if isinstance(thing, functools.partial):
        return [thing.func, thing.args, thing.keywords]
    if isinstance(thing, MethodType | staticmethod | classmethod | property):
        return [getattr(thing, name, None) for name in ("__func__", "__self__", "fget")]
    if isinstance(thing, dict):
        return [each for pair in thing.items() for each in pair]
    if isinstance(thing, set | frozenset):
        return sorted(map(digest, thing))
    if isinstance(thing, list | tuple):
        return list(thing)
    if hasattr(thing, "detach"):
        return [thing.detach().cpu().numpy()] if hasattr(thing, "cpu") else []
    return [type(thing), getattr(thing, "__dict__", None)]


def _names(code: CodeType) -> list[str]:
    inner = (each for each in code.co_consts if isinstance(each, CodeType))
    return [*code.co_names, *(name for each in inner for name in _names(each))]


def _is_installed(module: str) -> bool:
    file = getattr(sys.modules.get(module), "__file__", None)
    return str(file).startswith(_INSTALLED) if file else module in sys.builtin_module_names
