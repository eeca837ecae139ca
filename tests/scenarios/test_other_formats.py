import json

import numpy as np
import pytest

import haggler
from haggler import InputError
from haggler.scenarios.formats.saving import dumps
from haggler.scenarios.profile import appraise

DOMAIN = """<?xml version="1.0" encoding="{encoding}"?>
<negotiation_template><utility_space><issue index="4" name="{name}">
<item index="1" value="A & B"/><item index="2" value="{name}"/></issue>
</utility_space></negotiation_template>"""
PROFILE = """<?xml version="1.0" encoding="{encoding}"?>
<utility_space><issue index="4"name="{name}"><item index="1" value="A & B" evaluation="1"/>
<item index="2" value="{name}" evaluation="4"/></issue>
<weight index="4" value="1"/></utility_space>"""


@pytest.fixture
def data(shared):
    return shared / "data/scenarios"


def test_utilities_match_genius(data):
    rows = list(
        map(json.loads, (data / "genius/expected_utilities.jsonl").read_text().splitlines())
    )
    assert len(rows) == 368
    for row in rows:
        scenario = haggler.load(data / "genius" / row["domain"], data / "genius" / row["profile"])
        for version in (scenario, haggler.loads(dumps(scenario))):
            (party,) = version.parties.values()
            utilities = [
                party.utility(dict(zip(row["issues"], bid, strict=True))) for bid in row["bids"]
            ]
            assert utilities == pytest.approx(row["utilities"], abs=1e-6), row["profile"]
            assert (party.reservation, party.discount) == (row["reservation"], row["discount"])


def test_every_folder_loads_or_gives_its_cause(data):
    folders = {path.parent for path in data.rglob("*.*") if path.suffix != ".jsonl"}
    refused = {}
    for folder in folders:
        try:
            assert haggler.load_all(folder)
        except InputError as error:
            refused[folder.name] = str(error)
    causes = {
        "Railway": "constraint",
        "2nd_hand_car": "'price'",
        "laptopdomainNoBayes": "no evaluation",
        "Phone": "leaves out",
    }
    assert refused.keys() == causes.keys()
    assert all(
        cause in refused[name] and ", line " in refused[name] for name, cause in causes.items()
    )


def test_a_folder_of_several_scenarios(data):
    folder = data / "genius/anac/y2012/Camera"
    with pytest.raises(InputError, match=r"3 scenarios.*Camera-B-domain"):
        haggler.load(folder)
    assert list(haggler.load(folder / "Camera-B-domain.xml").parties) == [
        "Camera-B-prof1",
        "Camera-B-prof2",
    ]
    assert len(haggler.load_all(folder)) == 3


def test_an_uncertain_profile_is_left_out_of_a_folder_but_refused_by_name(data, caplog):
    folder = data / "genius/Jobs"
    assert list(haggler.load(folder).parties) == ["Jobs_util1", "Jobs_util2"]
    assert "Jobs_A50.xml" in caplog.text
    with pytest.raises(InputError, match="uncertain"):
        haggler.load(folder / "Jobs.xml", folder / "Jobs_A50.xml")


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("ISO-8859-1", "Größe"), ("GBK", "价格"), ("Shift_JIS", "色の"), ("UTF-16", "€")],
)
def test_legacy_encodings_and_loose_xml(tmp_path, encoding, name):
    for file, text in (("domain.xml", DOMAIN), ("me.xml", PROFILE)):
        (tmp_path / file).write_bytes(text.format(encoding=encoding, name=name).encode(encoding))
    party = haggler.load(tmp_path).parties["me"]
    assert [party.utility({name: value}) for value in ("A & B", name)] == [0.25, 1]


def test_frontier_and_fair_points_match_geniusweb(data):
    files = sorted(data.glob("geniusweb/*/specials.json"))
    assert len(files) == 30
    for file in files:
        expected, scenario = json.loads(file.read_text()), haggler.load(file.parent)
        analysis = scenario.analysis
        assert scenario.size == expected["size"]
        assert analysis.utilities == pytest.approx(
            np.array(sorted(p["utility"] for p in expected["pareto_front"]))
        )
        found = [analysis.nash.terms, analysis.kalai.terms, analysis.welfare.terms]
        assert found == [expected[name]["bid"] for name in ("nash", "kalai", "social_welfare")]


def test_the_older_geniusweb_dialect_and_its_reservation_bid(data):
    party = haggler.load(data / "geniusweb/older-dialect/FlightBooking").parties["flightbooking2"]
    assert party.reservation == pytest.approx(0.7 * 0.5 + 0.15 * 1 + 0.15 * 0.667)


def test_negmas_yaml_matches_negmas(data):
    negmas = pytest.importorskip("negmas")
    for name in ("anac2018/Hamada", "anac2020/Party", "other/IntegerDomain", "other/GohanTime"):
        ours = haggler.load(data / "negmas" / name)
        theirs = negmas.Scenario.load(data / "negmas" / name, ignore_discount=True)
        outcomes = [theirs.outcome_space.random_outcome() for _ in range(20)]
        offers = np.array(
            [[i.code(v) for i, v in zip(ours.issues, each, strict=True)] for each in outcomes]
        )
        found = sorted(
            appraise(party.profile, offers)[0].round(9).tolist() for party in ours.parties.values()
        )
        expected = sorted(
            [round(float(ufun(each)), 9) for each in outcomes] for ufun in theirs.ufuns
        )
        assert np.array(found) == pytest.approx(np.array(expected))


def test_a_frontier_saved_beside_a_genius_domain_is_passed_over(tmp_path):
    for name, text in {"d": DOMAIN, "d-a": PROFILE, "d-b": PROFILE}.items():
        (tmp_path / f"{name}.xml").write_text(text.format(encoding="utf-8", name="x"))
    (tmp_path / "pareto.xml").write_text("\n0.5, 1.0\n1.0, 5.0E-4\n")
    assert list(haggler.load(tmp_path).parties) == ["d-a", "d-b"]
