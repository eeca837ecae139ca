"""A table's rows, packed into machine words, and their indiscernibility classes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from haggler.roughsets import kernels
from haggler.roughsets.kernels import MIXED, Floats, Ints, Words

Columns = Sequence[int]

WORD_BITS = 64
KEPT_PARTITIONS = 6


class Piece(NamedTuple):
    """Where some bits of a column's codes are stored."""

    word: int
    shift: int
    bits: int
    skip: int


def with_room(array: NDArray[Any], used: int, needed: int) -> NDArray[Any]:
    """`array`, or a longer copy. Spare room costs no memory until it is written to."""
    if array.shape[-1] >= needed:
        return array
    longer = np.zeros((*array.shape[:-1], needed + needed // 2), array.dtype)
    longer[..., :used] = array[..., :used]
    return longer


class Rows:
    """Coded rows that can only grow. The conditions come first, and the decision is last."""

    def __init__(self, conditions: int) -> None:
        self.conditions = list(range(conditions))
        self.decision = conditions
        self.size = 0
        self.words: Words = np.zeros((1, 0), np.uint64)
        self._decisions: Ints = np.zeros(0, np.int32)
        self._weights: Floats = np.zeros(0)
        self._pieces: list[list[Piece]] = [[] for _ in range(conditions + 1)]
        self._masks: Words = np.zeros((conditions + 1, 1), np.uint64)
        self._used_bits = 0
        self._kept: dict[bytes, Classes] = {}

    @property
    def decisions(self) -> Ints:
        return self._decisions[: self.size]

    @property
    def weights(self) -> Floats:
        return self._weights[: self.size]

    def append(self, columns: Iterable[tuple[NDArray[np.integer], int]], weights: Floats) -> None:
        """Each column is its codes, and how many codes it has come to have."""
        start, stop = self.size, self.size + len(weights)
        self.words = with_room(self.words, start, stop)
        self._decisions = with_room(self._decisions, start, stop)
        self._weights = with_room(self._weights, start, stop)
        try:
            for column, (codes, count) in enumerate(columns):
                self._widen(column, (count - 1).bit_length(), stop)
                for word, shift, bits, skip in self._pieces[column]:
                    kernels.pack(self.words[word, start:stop], codes, skip, bits, shift)
        except BaseException:
            self.words[:, start:stop] = 0
            raise
        self._decisions[start:stop] = codes
        self._weights[start:stop] = weights
        self.size = stop

    def _widen(self, column: int, bits: int, used: int) -> None:
        """A column that outgrows its field gets another, where old rows rightly hold zeros."""
        held = sum(piece.bits for piece in self._pieces[column])
        while held < bits:
            word, shift = divmod(self._used_bits, WORD_BITS)
            if word == len(self.words):
                self._add_words(used)
            taken = min(bits - held, WORD_BITS - shift)
            self._pieces[column].append(Piece(word, shift, taken, held))
            self._masks[column, word] |= np.uint64(((1 << taken) - 1) << shift)
            self._used_bits += taken
            held += taken

    def _add_words(self, used: int) -> None:
        count, room = self.words.shape
        added = 1 + count // 4
        words = np.zeros((count + added, room), np.uint64)
        words[:count, :used] = self.words[:, :used]
        self.words = words
        self._masks = np.pad(self._masks, ((0, 0), (0, added)))

    def mask(self, columns: Columns) -> Words:
        return np.bitwise_or.reduce(self._masks[list(columns)], axis=0)

    def codes(self, column: int, rows: NDArray[Any] | None = None) -> Ints:
        codes = np.zeros(self.size if rows is None else len(rows), np.int32)
        for word, shift, bits, skip in self._pieces[column]:
            stored = self.words[word, : self.size] if rows is None else self.words[word].take(rows)
            codes |= ((stored >> shift) & ((1 << bits) - 1)).astype(np.int32) << skip
        return codes

    def differences(self, row: int, other: int) -> NDArray[np.bool_]:
        """For each condition, whether two rows differ in it."""
        unlike = self.words[:, row] ^ self.words[:, other]
        return np.logical_or.reduce(self._masks[:-1] & unlike, axis=1, dtype=np.bool_)

    def clash(self, columns: Columns, outcomes: Ints) -> tuple[int, int] | None:
        """Two rows with different outcomes that these columns cannot tell apart."""
        pair = kernels.first_clash(self.words, self.mask(columns), outcomes)
        return pair if pair[0] >= 0 else None

    def take(self, rows: NDArray[Any]) -> Rows:
        part = Rows(len(self.conditions))
        part.size, part.words = len(rows), self.words.take(rows, axis=1)
        part._decisions, part._weights = self._decisions[rows], self._weights[rows]
        part._pieces, part._masks = self._pieces, self._masks
        return part

    def sample(self, most: int) -> Rows:
        """Seeded, and not evenly spaced, because tables often repeat with a period."""
        if self.size <= most:
            return self
        return self.take(np.sort(np.random.default_rng(0).choice(self.size, most, replace=False)))

    def classes(self, columns: Columns) -> Classes:
        """The last few partitions are kept, and catch up with new rows at the cost of those."""
        mask = self.mask(columns)
        key = mask.tobytes()
        classes = self._kept.pop(key, None) or Classes(mask)
        classes.catch_up(self, self.decisions)
        self._kept[key] = classes
        if len(self._kept) > KEPT_PARTITIONS:
            del self._kept[next(iter(self._kept))]
        return classes

    def partition(self, columns: Columns, outcomes: Ints | None = None) -> Classes:
        """Like `classes`, for one use, and safe to call from several threads."""
        classes = Classes(self.mask(columns))
        classes.catch_up(self, self.decisions if outcomes is None else outcomes)
        return classes


class Classes:
    """Rows that are alike on some columns, numbered in the order in which they first appear.

    `label` is the outcome that all of a class's rows share, or MIXED. `boundary` counts the rows
    in mixed classes, which are those outside the positive region.
    """

    def __init__(self, mask: Words) -> None:
        self._mask = mask
        self._slots = np.zeros(kernels.FIRST_SLOTS, np.int32)
        self._arrays: list[NDArray[Any]] = [np.zeros(0, np.int32)] * 4 + [np.zeros(0)]
        self._filed = self.count = self.boundary = 0

    def catch_up(self, rows: Rows, outcomes: Ints) -> None:
        if self._filed == rows.size:
            return
        self._arrays = [with_room(array, self._filed, rows.size) for array in self._arrays]
        of_row, first, label, size, support = self._arrays
        while True:
            self.count, self.boundary = kernels.classify(
                rows.words, self._mask, outcomes, rows.weights, self._filed, self._slots,
                of_row, first, label, size, support, self.count, self.boundary,
            )  # fmt: skip
            if self.count >= 0:
                break
            self._slots = np.zeros(kernels.more_slots(len(self._slots), rows.size), np.int32)
            self._filed = self.count = 0
        self._filed = rows.size
        self.of_row: Ints = of_row[: rows.size]
        self.first: Ints = first[: self.count]
        self.label: Ints = label[: self.count]
        self.size: Ints = size[: self.count]
        self.support: Floats = support[: self.count]

    def outcomes(self) -> Ints:
        """Each row's decision, or MIXED if it is outside the positive region.

        Fewer columns keep that region exactly when they determine these outcomes.
        """
        return self.label.take(self.of_row)

    def dependency(self) -> float:
        return float(1 - self.support[self.label == MIXED].sum() / self.support.sum())

    def mixed_rows(self) -> NDArray[np.intp]:
        return np.flatnonzero((self.label == MIXED).take(self.of_row))
