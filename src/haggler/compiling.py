"""The one decorator that turns a function into a compiled, disk-cached kernel."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Kernels release the interpreter lock, so plain threads use every core."""
    return cast(Function, numba.njit(cache=True, nogil=True, error_model="numpy")(function))
