"""The two scripts of Chinese."""

from __future__ import annotations

import functools
import re
from typing import Any

HAN = re.compile(r"[\u3400-\u9fff]")


@functools.cache
def _converter(direction: str) -> Any:
    import opencc

    return opencc.OpenCC(direction)


def simplified(text: str) -> str:
    return _converter("t2s").convert(text) if HAN.search(text) else text


def traditional(text: str) -> str:
    return _converter("s2tw").convert(text)
