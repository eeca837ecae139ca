"""Every reduct, or a smallest one, exactly.

A reduct is a minimal set that hits every *edge*: the columns in which two clashing rows differ.
There are far too many edges to list, so the search starts with none. It lists the minimal hitting
sets of the edges known so far (Murakami and Uno's MMCS) and tries each on the table; one that
fails supplies a new edge. A whole listing with no failure is the exact answer.
"""

from __future__ import annotations

import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from haggler.compiling import kernel, routine
from haggler.errors import InputError
from haggler.parallel import Pool
from haggler.roughsets.kernels import Ints, Words, count_bits
from haggler.roughsets.rows import Rows

Flags = NDArray[np.bool_]

SETS_PER_CALL = 256
WORK_PER_CALL = 20_000_000
EDGES_COMPARED = 16
FEWEST_NEW_EDGES = 16
_FREE = -1
_ONE = np.uint64(1)


class BudgetExceededError(InputError):
    """An exact search ran past its budget. `found` holds the true reducts that it had reached."""

    def __init__(self, message: str, found: list[list[str]] | None = None) -> None:
        super().__init__(message)
        self.found = found or []


class Search:
    """Yields reducts as it finds them. `complete` says whether it reached the end in time."""

    def __init__(self, rows: Rows, outcomes: Ints, seconds: float, pool: Pool) -> None:
        self._rows, self._outcomes, self._pool = rows, outcomes, pool
        self._deadline = time.monotonic() + seconds
        self.longest = len(rows.conditions)
        self.complete = False

    def __iter__(self) -> Iterator[list[int]]:
        """Lowering `longest` between reducts narrows the rest of the search."""
        edges: list[Flags] = []
        found: set[bytes] = set()
        while not self.complete:
            known, longest = len(edges), self.longest
            for batch in _hitting_sets(edges, len(self._rows.conditions), longest):
                fresh = [chosen for chosen in batch if chosen.tobytes() not in found]
                for chosen in self._try(fresh, edges):
                    found.add(chosen.tobytes())
                    yield np.flatnonzero(chosen).tolist()
                if time.monotonic() > self._deadline:
                    return
                if len(edges) > known * 1.25 + FEWEST_NEW_EDGES or self.longest < longest:
                    break
            else:
                self.complete = len(edges) == known

    def _try(self, sets: list[Flags], edges: list[Flags]) -> Iterator[Flags]:
        """The sets that pass. Each failure adds an edge, which spares others the trial."""
        waiting = np.array(sets)
        while len(waiting) and time.monotonic() <= self._deadline:
            tried, waiting = waiting[: self._pool.size], waiting[self._pool.size :]
            for chosen, pair in zip(tried, self._pool.map(self._clash, tried), strict=True):
                if pair is None:
                    yield chosen
                else:
                    edges.append(self._rows.differences(*pair))
                    waiting = waiting[(waiting & edges[-1]).any(axis=1)]

    def _clash(self, chosen: Flags) -> tuple[int, int] | None:
        return self._rows.clash(np.flatnonzero(chosen).tolist(), self._outcomes)


def _hitting_sets(known: list[Flags], columns: int, longest: int) -> Iterator[Flags]:
    """Batches, which may be empty, of the minimal hitting sets with at most `longest` columns."""
    if not known or longest < 1:
        yield np.zeros((int(not known and longest >= 0), columns), np.bool_)
        return
    edges = np.array(known)
    edges = edges[np.argsort(edges.sum(axis=1), kind="stable")]
    padded = np.pad(edges, ((0, -len(edges) % 64), (0, 0)))
    hits = np.ascontiguousarray(np.packbits(padded.T, axis=1, bitorder="little")).view("<u8")
    unhit, hit_once = np.zeros((2, longest + 1, hits.shape[1]), np.uint64)
    unhit[0] = np.bitwise_or.reduce(hits, axis=0)
    chosen = np.full(longest + 1, _FREE, np.int32)
    held = np.full(columns, _FREE, np.int32)
    depth = 0
    while depth >= 0:
        batch = np.zeros((SETS_PER_CALL, columns), np.bool_)
        depth, count = _resume(edges, hits, unhit, hit_once, chosen, held, depth, batch)
        yield batch[:count]


@kernel
def _resume(
    edges: Flags,
    hits: Words,
    unhit: Words,
    hit_once: Words,
    chosen: Ints,
    held: Ints,
    depth: int,
    batch: Flags,
) -> tuple[int, int]:
    """Carry the depth-first search on for a while. Returns its depth, -1 at the end, and finds.

    Each depth branches on the free columns of one unhit edge. It holds them, so that deeper
    levels cannot use them, and frees each once tried: no set is then reached twice.
    """
    columns, words = hits.shape
    count = work = 0
    while depth >= 0 and count < len(batch) and work < WORK_PER_CALL:
        work += words + columns
        if chosen[depth] == _FREE:
            _hold_smallest_edge(edges, unhit[depth], held, depth)
        else:
            held[chosen[depth]] = _FREE
        column = 0
        while column < columns and held[column] != depth:
            column += 1
        if column == columns:
            chosen[depth] = _FREE
            depth -= 1
            continue
        chosen[depth] = column
        word = 0
        while word < words and not unhit[depth, word] & ~hits[column, word]:
            word += 1
        all_hit = word == words
        if not all_hit and depth + 2 == len(chosen):
            continue
        for word in range(words):
            before, hit = unhit[depth, word], hits[column, word]
            unhit[depth + 1, word] = before & ~hit
            hit_once[depth + 1, word] = (hit_once[depth, word] & ~hit) | (before & hit)
        if not _each_is_needed(hits, hit_once[depth + 1], chosen[:depth]):
            continue
        if all_hit:
            for level in range(depth + 1):
                batch[count, chosen[level]] = True
            count += 1
        else:
            depth += 1
    return depth, count


@routine
def _hold_smallest_edge(edges: Flags, unhit: Words, held: Ints, depth: int) -> None:
    smallest, fewest, compared = 0, len(held) + 1, 0
    for word in range(len(unhit)):
        bits = unhit[word]
        while bits and compared < EDGES_COMPARED:
            edge = 64 * word + count_bits((bits - _ONE) & ~bits)
            bits &= bits - _ONE
            free = 0
            for column in range(len(held)):
                free += edges[edge, column] & (held[column] == _FREE)
            if free < fewest:
                smallest, fewest = edge, free
            compared += 1
    for column in range(len(held)):
        if edges[smallest, column] and held[column] == _FREE:
            held[column] = depth


@routine
def _each_is_needed(hits: Words, hit_once: Words, chosen: Ints) -> bool:
    for column in chosen:
        word = 0
        while word < len(hit_once) and not hits[column, word] & hit_once[word]:
            word += 1
        if word == len(hit_once):
            return False
    return True
