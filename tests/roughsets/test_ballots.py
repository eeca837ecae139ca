import random

import polars as pl
import pytest

from haggler.files import EXAMPLES
from haggler.roughsets import decide
from haggler.tables import ColumnsNeeded


def test_a_column_for_each_member_decides_as_a_row_for_each_vote(tmp_path):
    long = pl.read_csv(EXAMPLES / "committee.csv").drop("weight")
    long.pivot("member", values="vote").write_csv(tmp_path / "wide.csv")
    wide, expected = decide(tmp_path / "wide.csv"), decide(long)
    assert wide.reduct == expected.reduct
    assert wide.by_name.cases.equals(expected.by_name.cases)
    assert "as members' votes" in wide.notes[0]
    assert decide(tmp_path / "wide.csv", "Finance").roles.decision == "Finance"


def typed(tmp_path, *rows, **settings):
    (tmp_path / "votes.csv").write_text("\n".join(rows), encoding="utf-8")
    return decide(tmp_path / "votes.csv", **settings)


def outcome(result):
    return [
        (case["name"], case["decision"], [one["agent"] for one in case["dissent"]])
        for case in result.verdicts.iter_rows(named=True)
    ]


@pytest.mark.parametrize(
    "second", ["Approved", "yes", "FOR", "aprove", "同意", "贊成", "Pour", "Yes - approve"]
)
@pytest.mark.parametrize("silence", ["abstain", "Abstained", "absent", "弃权", "-", "blank"])
def test_spellings_are_one_vote_and_abstaining_is_none(tmp_path, second, silence):
    votes = ["approve", second, "reject", "reject", silence, silence]
    rows = [f"{'AB'[at // 3]},{at // 3},{'pqr'[at % 3]},{vote}" for at, vote in enumerate(votes)]
    result = typed(tmp_path, "supplier,price,member,vote", *rows)
    assert outcome(result) == [("A", "approve", ["r"]), ("B", "reject", [])]
    assert result.verdicts["abstained"].to_list() == [[], ["q", "r"]]


def test_opposites_and_votes_of_another_kind_stay_apart(tmp_path):
    votes = ["approved", "unapproved", "disapprove", "defer", "Deferred", "approve if cheaper"]
    result = typed(tmp_path, "n,vote", *(f"1,{vote}" for vote in votes))
    sides = dict(result.network.sides.select("decision", "support").rows())
    assert sides == {"approved": 1, "unapproved": 2, "defer": 2, "approve if cheaper": 1}


def test_a_committee_whose_only_votes_are_in_favour(tmp_path):
    rows = ["A,1,p,approve", "A,1,q,abstain", "B,2,p,abstain", "B,2,q,abstain"]
    result = typed(tmp_path, "supplier,price,member,vote", *rows)
    assert outcome(result) == [("A", "approve", []), ("B", None, [])]


def test_a_members_latest_vote_stands(tmp_path):
    rows = ["A,1,Finance,reject,2025-03-05", "A,1,finance ,approve,2025-03-01"]
    rows += ["A,1,FINANCE,approve,2025-03-02", "A,1,legal,reject,2025-03-01", "B,2,legal,approve,"]
    result = typed(tmp_path, "supplier,price,member,vote,date", *rows)
    assert (result.network.support, outcome(result)[0]) == (3, ("A", "reject", []))


def test_a_member_votes_in_each_tender(tmp_path):
    rows = ["T1,A,1,p,approve", "T2,A,1,p,approve", "T1,B,2,p,reject"]
    assert typed(tmp_path, "Tender no.,supplier,price,member,vote", *rows).network.support == 3


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_the_columns_changes_no_rule(seed):
    votes = pl.read_csv(EXAMPLES / "committee.csv")
    shuffled = votes.select(random.Random(seed).sample(votes.columns, votes.width))
    assert list(decide(shuffled).network.rules) == list(decide(votes).network.rules)


@pytest.mark.parametrize(
    "names",
    [
        {"member": "Name", "vote": "Recommendation", "supplier": "Bidder"},
        {"member": "Desk", "vote": "Position"},
        {"member": "Name", "supplier": "Offer"},
    ],
)
def test_the_values_say_who_voted_and_how(names):
    votes = pl.read_csv(EXAMPLES / "committee.csv").drop("weight")
    renamed = votes.rename(names).with_columns(
        Date=pl.format("2025-03-0{}", pl.int_range(32) % 2 + 1)
    )
    assert outcome(decide(renamed)) == outcome(decide(votes))
    assert decide(renamed).roles.conditions == decide(votes).roles.conditions


def test_two_columns_that_could_be_the_decision_are_asked_about(tmp_path):
    rows = ["supplier,price,member,Go,Rush", "A,1,p,yes,no", "A,1,q,no,yes", "B,2,p,no,no"]
    with pytest.raises(ColumnsNeeded, match=r"--decision HEADER.* 'Go' \(yes, no\) or 'Rush'"):
        typed(tmp_path, *rows)
    assert typed(tmp_path, *rows, decision="Go").step.roles["decision"] == "Go"


def test_a_supplier_may_be_written_once_above_its_votes(tmp_path):
    rows = ["A,1,p,approve", ",,q,approve", ",,r,reject", "B,2,p,reject", ",,q,"]
    result = typed(tmp_path, "supplier,price,member,vote", *rows)
    assert outcome(result) == [("A", "approve", ["r"]), ("B", "reject", [])]


def test_each_supplier_has_its_grades_and_a_rule_that_it_meets():
    result = decide("committee")
    alder = result.verdicts.row(0, named=True)
    assert (alder["grades"]["on time"], alder["sense"]) == ("4", "for")
    for case in result.verdicts.drop_nulls("decision").iter_rows(named=True):
        rule = result.network.rules[case["rule"]]
        grades = pl.DataFrame([case["grades"]]).cast(pl.Int64, strict=False)
        assert (rule.decision, result.network.rules.match(grades)[1][0]) == (case["decision"], 0)


def test_a_reason_leaves_a_vote_as_it_is_and_a_condition_does_not():
    votes = [
        "Reject",
        "Reject - too dear",
        "Abstained (conflict)",
        "Approve",
        "Approve, if audited",
    ]
    sheet = pl.DataFrame({"member": list("abcde"), "supplier": "A", "price": 2, "vote": votes})
    verdict = decide(sheet).verdicts.row(0, named=True)
    assert (verdict["decision"], verdict["abstained"]) == ("Reject", ["c"])
    assert len(verdict["votes"]) == 3


def test_ticks_beside_an_abstention_are_members_votes():
    ticks = {"Kim": ["✓", "✗"], "Lee": ["✓", "abst."], "Max": ["✗", "✗"]}
    result = decide(pl.DataFrame({"supplier": ["A", "B"], "price": [4, 2], **ticks}))
    assert result.verdicts["decision"].to_list() == ["✓", "✗"]
    assert result.verdicts["abstained"].to_list() == [[], ["Lee"]]


@pytest.mark.parametrize("members", ["Finance,Legal,Stores", "评委1,评委2,评委3"])
def test_members_may_vote_yes_or_no(tmp_path, members):
    result = typed(tmp_path, f"supplier,price,{members}", "A,4,yes,yes,no", "B,2,no,no,yes")
    assert [case[:2] for case in outcome(result)] == [("A", "yes"), ("B", "no")]


@pytest.mark.parametrize("last", ["Selected", "Buy", "Invite?", "中标"])
def test_answers_before_a_decision_are_criteria(tmp_path, last):
    result = typed(tmp_path, f"supplier,price,eco,near,{last}", "A,4,yes,yes,no", "B,2,no,no,yes")
    assert result.roles.decision == last


def test_german_headings_name_the_members_and_bidders(tmp_path):
    rows = ["A;1;f;Ja", "A;1;q;Ja", "A;1;l;Nein"]
    assert outcome(typed(tmp_path, "Bieter;Preis;Mitglied;Stimme", *rows)) == [("A", "Ja", ["l"])]
