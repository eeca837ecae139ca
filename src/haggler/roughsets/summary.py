"""A group's decision in words and short tables, for the terminal and the page alike."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from haggler.roughsets.analysis import GroupDecision
from haggler.roughsets.cuts import spell
from haggler.roughsets.network import Network

NAMES_SHOWN = 6


@dataclass(frozen=True)
class Section:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""


def amount(support: float) -> str:
    return f"{support:,.0f}" if support >= 1000 else f"{support:.4g}"


def share(part: float) -> str:
    """Rounding never turns "nearly all" into "all", or "a little" into "none"."""
    if 0.999 < part < 1 - 1e-12:
        return ">99.9%"
    return "<0.1%" if 0 < part < 0.001 else f"{part:.1%}".replace(".0%", "%")


def headline(result: GroupDecision) -> list[str]:
    roles, network = result.roles, result.network
    names = result.criteria["name"].to_list()
    weighted = f", weighted by {roles.support}" if roles.support else ""
    by_decision = network.sides.group_by("decision").agg(pl.col("strength").sum())
    commonest = max(by_decision["strength"])
    lines = [
        f"The decision ({roles.decision}) turns on {len(names)} of {len(roles.conditions)} "
        f"criteria: {', '.join(names)}."
        if names
        else f"No criterion explains {roles.decision} better than the overall majority does.",
        f"Of the support in {result.rows:,} rows{weighted}, {share(result.agreement)} sides with "
        f"the leading decision of its case ({share(commonest)} would with no criteria), and "
        f"{share(result.dependency)} is in unanimous cases.",
        f"Pruning at a {network.certainty} certainty of {network.threshold:g} keeps "
        f"{network.agents['kept'].sum():,} of {network.agents.height:,} agents, and drops "
        f"{amount(network.dropped_support)} of {amount(network.support)} support "
        f"({share(network.dropped_support / network.support)}).",
    ]
    aside = [
        (roles.agent, "it names the agents"),
        (roles.case, "it names the cases"),
        *roles.set_aside.items(),
    ]
    reasons = [f"{name} ({why})" for name, why in aside if name and name not in roles.conditions]
    return lines + ([f"Not used as criteria: {'; '.join(reasons)}."] if reasons else [])


def sections(result: GroupDecision, most: int) -> list[Section]:
    """Each is cut to its `most` weightiest rows, and says so."""
    tallied = result.by_name or result.network
    found = [
        _criteria(result),
        _cuts(result),
        _reducts(result, most),
        _rules(result.network, most),
        _cases(tallied, most),
        *([_reasons(result, most)] if result.by_name else []),
        _conflicts(tallied, most),
    ]
    return [section for section in found if section.rows or section.note]


def agents(network: Network, most: int) -> Section:
    rows = [
        (
            agent["id"],
            "" if agent["case"] is None else _case(network, agent["case"]),
            spell(agent["decision"]),
            *_factors(agent),
            "kept" if agent["kept"] else "dropped",
        )
        for agent in _weightiest(network.agents, most).iter_rows(named=True)
    ]
    headings = ["Agent", "Case", "Decision", *_FACTORS, "Pruning"]
    return Section("Agents", headings, rows, _shown(len(rows), network.agents.height, "agents"))


def branches(title: str, frame: pl.DataFrame, most: int) -> Section:
    """One of Pawlak's networks."""
    rows = [
        (f"{row.get('layer', '')} {spell(row['source'])}", spell(row["target"]), *_factors(row))
        for row in _weightiest(frame, most).iter_rows(named=True)
    ]
    return Section(
        title, ["From", "To", *_FACTORS], rows, _shown(len(rows), len(frame), "branches")
    )


_FACTORS = ["Support", "Certainty", "Strength", "Coverage"]


def _factors(row: dict[str, Any]) -> list[str]:
    return [amount(row["support"]), *(share(row[name.lower()]) for name in _FACTORS[1:])]


def _criteria(result: GroupDecision) -> Section:
    rows = [
        (
            name,
            "core" if core else "reduct" if kept else "splits the vote",
            share(sign),
            share(lost),
        )
        for name, core, kept, sign, lost in result.criteria.iter_rows()
    ]
    note = f"Core: {', '.join(result.core) or 'none, so any one criterion can be replaced'}."
    if not result.criteria["in_reduct"].all():
        note += (
            ' "Splits the vote": outside the reduct, but it separates cases with different winners.'
        )
    headings = ["Criterion", "Role", "Significance", "Agreement lost without it"]
    return Section("Criteria", headings, rows, note)


def _cuts(result: GroupDecision) -> Section:
    rows = [(name, "; ".join(result.cuts.labels(name))) for name in result.cuts.points]
    return Section("Cuts", ["Column", "Ranges"], rows)


def _reducts(result: GroupDecision, most: int) -> Section:
    reducts = result.reducts or []
    rows = [(str(len(reduct)), ", ".join(reduct)) for reduct in reducts[:most]]
    return Section(
        "All reducts", ["Size", "Criteria"], rows, _shown(len(rows), len(reducts), "reducts")
    )


def _rules(network: Network, most: int) -> Section:
    rules = network.rules
    rows = [(rule.sentence, *_factors(vars(rule))) for rule in rules[:most]]
    note = _shown(len(rows), len(rules), "rules")
    if rules.unexplained:
        note += (
            " There are too many cases to find every rule: "
            f"{share(rules.unexplained)} of the support has none."
        )
    elif not rules:
        note = "No case has a decision, so there are no rules."
    return Section("Rules", ["Rule", *_FACTORS], rows, note.strip())


def _cases(network: Network, most: int) -> Section:
    shown = _weightiest(network.cases, most)
    sides = network.sides.filter(pl.col("case").is_in(shown["case"].implode()))
    rows = [
        (
            _case(network, case["case"]),
            "none" if case["decision"] is None else spell(case["decision"]),
            case["status"],
            _some(
                f"{spell(decision)} {amount(support)}"
                for decision, support in sides.filter(case=case["case"])
                .select("decision", "support")
                .rows()
            ),
            amount(case["dropped_support"]),
        )
        for case in shown.iter_rows(named=True)
    ]
    counts = network.cases["status"].value_counts().sort("count", "status", descending=True)
    note = "In all: " + ", ".join(f"{count:,} {status}" for status, count in counts.rows()) + "."
    note += " " + _shown(len(rows), network.cases.height, "cases")
    headings = ["Case", "Decision", "Status", "Support", "Dropped"]
    return Section("The group's decisions", headings, rows, note.strip())


def _reasons(result: GroupDecision, most: int) -> Section:
    assert result.verdicts is not None
    rows = [
        (
            spell(case["name"]),
            _some(f"{name} {grade}" for name, grade in case["grades"].items() if grade),
            case["rule_text"] or "",
            _some(f"{one['agent']} ({spell(one['decision'])})" for one in case["dissent"]),
        )
        for case in result.verdicts.head(most).iter_rows(named=True)
    ]
    note = _shown(len(rows), result.verdicts.height, "cases")
    return Section("Why, and who dissented", ["Case", "Grades", "Rule", "Dissent"], rows, note)


def _conflicts(network: Network, most: int) -> Section:
    cases = network.conflicts["case"].unique(maintain_order=True)
    rows = []
    for case in cases.head(most):
        sides = network.conflicts.filter(case=case).head(NAMES_SHOWN)
        for place, side in enumerate(sides.iter_rows(named=True)):
            title = "" if place else _case(network, case)
            rows.append(
                (title, spell(side["decision"]), amount(side["support"]), _some(side["ids"]))
            )
    note = _shown(min(len(cases), most), len(cases), "split cases") if rows else "Nowhere."
    return Section(
        "Where the group disagrees", ["Case", "Decision", "Support", "Agents"], rows, note
    )


def _case(network: Network, number: int) -> str:
    conditions = network.cases["conditions"][number - 1] or {}
    return ", ".join(f"{name}: {spell(value)}" for name, value in conditions.items()) or "all"


def _weightiest(frame: pl.DataFrame, most: int) -> pl.DataFrame:
    if frame.height <= most:
        return frame
    return frame.sort("support", descending=True, maintain_order=True).head(most)


def _some(names: Iterable[str]) -> str:
    names = list(names)
    more = f" and {len(names) - NAMES_SHOWN:,} more" if len(names) > NAMES_SHOWN else ""
    return ", ".join(names[:NAMES_SHOWN]) + more


def _shown(shown: int, total: int, things: str) -> str:
    return f"Showing {shown:,} of {total:,} {things}; --json has them all." if shown < total else ""
