"""What the reader of tables and the reader of attached quotes both know of workbook files."""

from __future__ import annotations

from typing import Any

ZIP_MARK = b"PK\x03\x04"
WORKBOOK_MARKS = (ZIP_MARK, b"\xd0\xcf\x11\xe0")
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
ODS_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"


def ods_count(element: Any, what: str) -> int:
    """How many rows or columns an element repeats or spans."""
    return int(element.get(f"{ODS_TABLE}number-{what}", 1))
