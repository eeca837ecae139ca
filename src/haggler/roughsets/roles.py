"""What each column of a spreadsheet is for."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

import polars as pl

from haggler.errors import InputError
from haggler.roughsets import frames
from haggler.roughsets.identifiers import FEWEST_NAMES, SAMPLE_ROWS, find_identifiers
from haggler.tables import Table, fold

DECISION_HEADERS = (
    "decision",
    "vote",
    "verdict",
    "award",
    "awarded",
    "决策",
    "决定",
    "投票",
    "表决",
)
SUPPORT_HEADERS = ("support", "weight", "votes", "count", "支持度", "权重", "票数")
_AGENTS = (
    "agent", "member", "committee member", "voter", "reviewer", "evaluator", "assessor", "judge",
    "panelist", "rater", "expert", "委员", "评委", "专家", "投票人",
)  # fmt: skip
_CASES = (
    "supplier", "vendor", "bidder", "candidate", "applicant", "company", "firm", "case", "name",
    "供应商", "名称",
)  # fmt: skip
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks", "备注", "说明")
_YES_OR_NO = {"yes", "no", "y", "n", "true", "false", "t", "f", "0", "1", "是", "否"}


@dataclass(frozen=True)
class Roles:
    """`agent` says who voted, and `case` what they voted on. Neither is a criterion."""

    decision: str
    support: str | None
    agent: str | None
    case: str | None
    conditions: list[str]
    set_aside: dict[str, str]


def find_decision(
    table: Table, decision: str | None, support: str | None
) -> tuple[str, str | None]:
    """By default the decision is the last column, unless that holds the support or remarks.

    A column named like "weight" is support after the decision, or if each voter has just one.
    Otherwise it may be kilograms.
    """
    headers = table.frame.columns
    unremarked = [name for name in headers if fold(name) not in _REMARKS] or headers
    if support is not None:
        support = table.column(support)
    if decision is None:
        decision = table.find(*DECISION_HEADERS)
    elif (found := table.find(decision)) is None:
        raise InputError(
            f"{table.name}: there is no decision column named {decision!r}. "
            f"{table.suggest(decision)}"
        )
    else:
        decision = found
    if support is None:
        later = unremarked[-1:] if decision is None else headers[headers.index(decision) + 1 :]
        support = next((name for name in later if could_be_support(table, name)), None)
    if support is None and (agent := _titled(table.frame, _AGENTS)):
        voters = table.frame[agent].n_unique()
        titled = (name for name in headers if name != decision and could_be_support(table, name))
        support = next((n for n in titled if table.frame.n_unique([agent, n]) == voters), None)
    others = [name for name in headers if name != support]
    if len(others) < 2:
        raise InputError(f"{table.name}: there must be a decision column and at least one other.")
    return decision or max(reversed(others), key=unremarked.__contains__), support


def could_be_support(table: Table, name: str) -> bool:
    return fold(name) in SUPPORT_HEADERS and table.text(name).str.contains(r"^-?\d").any()


def assign_roles(
    table: Table,
    frame: pl.DataFrame,
    decision: str,
    support: str | None,
    agent: str | None,
    case: str | None,
    criteria: Iterable[str] | None,
    ignore: Iterable[str],
) -> Roles:
    """`frame` is the table with its numbers read. What the user names overrides every guess."""
    chosen = None if criteria is None else [table.column(name) for name in frames.listed(criteria)]
    aside = {table.column(name): "you asked to ignore it" for name in frames.listed(ignore)}
    agent, case = (None if name is None else table.column(name) for name in (agent, case))
    named = [decision, support, agent, case, *aside, *(chosen or ())]
    free = frame.select(pl.selectors.by_name([n for n in frame.columns if n not in named]))
    free = free.sample(SAMPLE_ROWS, seed=0) if free.height > SAMPLE_ROWS else free
    agent = agent or _titled(free, _AGENTS)
    free = free.drop(agent or [], strict=False)
    case = case or _titled(free, _CASES) or _key(free)
    free = free.drop(case or [], strict=False)
    identifiers = find_identifiers(free, None if case is None else frame[case].n_unique())
    if agent is None and case is None:
        agent = next((name for name in identifiers if frame[name].is_unique().all()), None)
    if chosen is None:
        aside |= {name: why for name, why in identifiers.items() if name != agent}
        aside |= {
            name: "it holds remarks"
            for name in free.columns
            if fold(name) in _REMARKS and free[name].dtype == pl.String
        }
        aside |= {cells.name: "it is empty" for cells in free if not frame[cells.name].count()}
        chosen = [name for name in free.columns if name not in aside and name != agent]
    if not chosen and case is not None and frame[case].is_duplicated().any():
        chosen = [case]
    if not chosen:
        raise InputError(
            f"{table.name}: no column could explain {decision!r}, as the others hold names, ids "
            "or nothing. Add the criteria, or name them with --criteria."
        )
    frames.condition_names(frame.columns, decision, [support], chosen)
    return Roles(decision, support, agent, case, chosen, aside)


def _titled(frame: pl.DataFrame, titles: Iterable[str]) -> str | None:
    """The first column with one of these titles, unless it only answers "is this a member?"."""
    for title in titles:
        spellings = {fold(title + ending) for ending in ("", " name", " id", "名称", "姓名")}
        for cells in frame:
            if fold(cells.name) in spellings:
                values = cells.drop_nulls().unique().head(len(_YES_OR_NO))
                if not {fold(value) for value in values} <= _YES_OR_NO:
                    return cells.name
    return None


def _key(frame: pl.DataFrame) -> str | None:
    """A column of repeated names that settles most others, as a supplier's name does its record."""
    counts = {cells.name: cells.n_unique() for cells in frame}
    varied = [name for name, count in counts.items() if count > 1]
    texts = [name for name in varied if frame[name].dtype == pl.String]
    key = max(texts, key=counts.__getitem__, default=None)
    if key is None or not FEWEST_NAMES <= counts[key] <= frame.height / 2:
        return None
    settled = sum(frame.n_unique([key, name]) == counts[key] for name in varied if name != key)
    return key if settled >= max(3, 0.75 * (len(varied) - 1)) else None
