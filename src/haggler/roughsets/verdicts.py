"""For each thing voted on: its grades, the verdict, the rule behind it, and the dissent."""

from __future__ import annotations

import polars as pl

from haggler.roughsets.network import Network
from haggler.roughsets.roles import Roles
from haggler.roughsets.spellings import sense

_MOST_GRADES = 5


def verdicts(
    votes: pl.DataFrame, cut: pl.DataFrame, roles: Roles, network: Network, tally: Network
) -> pl.DataFrame:
    """`cut` is `votes` with its numbers in ranges, and `tally` has a case for each name."""
    assert roles.case is not None
    numbered = "a" + pl.int_range(1, votes.height + 1, eager=True).cast(pl.String)
    rule, misses = network.rules.match(cut)
    rows = pl.DataFrame(
        {
            "name": votes[roles.case],
            "agent": votes[roles.agent].cast(pl.String) if roles.agent else numbered,
            "vote": cut[roles.decision],
            "counts": votes[roles.support] > 0 if roles.support else True,
            "rule": pl.Series(rule).scatter(pl.Series(misses != 0).arg_true(), None),
            "grades": votes.select(roles.conditions).to_struct(),
        }
    )
    name = pl.col("conditions").struct[0].alias("name")
    rows = rows.join(
        tally.cases.select(name, "decision", "status"),
        "name",
        "left",
        nulls_equal=True,
        maintain_order="left",
    )
    rules = pl.DataFrame(
        {
            "sentence": pl.Series([each.sentence for each in network.rules], dtype=pl.String),
            "decision": network.rules.frame["decision"],
        }
    )
    vote, rule_of_row = pl.col("vote"), pl.col("rule")
    explains = (vote == pl.col("decision")) & (
        pl.lit(rules["decision"]).gather(rule_of_row) == vote
    )
    grades = (
        _distinct(pl.col("grades").struct[at]).alias(n) for at, n in enumerate(roles.conditions)
    )
    cases = (
        rows.with_columns(rule=pl.when(explains).then(rule_of_row))
        .group_by("name", maintain_order=True)
        .agg(
            pl.first("decision"),
            pl.first("status").fill_null("undecided"),
            grades=pl.struct(*grades),
            rule=rule_of_row.drop_nulls().mode().min(),
            dissent=pl.struct("agent", decision=vote).filter("counts", vote != pl.col("decision")),
            abstained=pl.col("agent").filter(vote.is_null()),
        )
    )
    sides = tally.sides.group_by(name).agg(votes=pl.struct("decision", "support"))
    senses = {each: sense(each) for each in cases["decision"].drop_nulls().cast(pl.String).unique()}
    return cases.join(sides, "name", "left", nulls_equal=True, maintain_order="left").with_columns(
        rule_text=pl.lit(rules["sentence"]).gather(rule_of_row),
        sense=pl.col("decision")
        .cast(pl.String)
        .replace_strict(senses, default=None, return_dtype=pl.String),
    )


def _distinct(grades: pl.Expr) -> pl.Expr:
    """Members may each give their own grade."""
    values = grades.drop_nulls().unique().sort().head(_MOST_GRADES).cast(pl.String)
    return values.str.strip_suffix(".0").str.join(" / ")
