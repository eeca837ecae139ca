import pytest

import haggler
from haggler import InputError
from haggler.scenarios import examples
from haggler.scenarios.formats.saving import dumps
from haggler.scenarios.loading import example_path

LAPTOPS = example_path("laptops").read_text(encoding="utf-8")
TERMS = {"price": 1100, "delivery": 14, "warranty": "1 year", "payment": "net 30"}


def mandate(issue, want, more=""):
    return haggler.loads(
        f"issues:\n  x: {issue}\nparties:\n  me:\n    wants:\n      x: {want}\n{more}"
    ).parties["me"]


def test_utility_is_the_weighted_mean_of_worths():
    buyer = haggler.load("laptops").parties["buyer"]
    assert buyer.utility(TERMS) == pytest.approx((5 * 0.6 + 2 * 31 / 38 + 2 * 0.6 + 0.5) / 10)
    assert (buyer.reservation, buyer.discount) == (0.35, 1)


def test_people_may_name_any_number_in_range():
    buyer = haggler.load("laptops").parties["buyer"]
    assert buyer.utility(TERMS) - buyer.utility(TERMS | {"price": 1100.5}) == pytest.approx(0.0005)
    assert buyer.allows(TERMS | {"price": 1250})
    assert buyer.breaches(TERMS | {"price": 1250.01, "delivery": 45}) == ["price", "delivery"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"price": 2000}, "outside the range"),
        ({"price": float("nan")}, "outside the range"),
        ({"price": "cheap"}, "takes a number"),
        ({"warranty": "1 yaer"}, "Did you mean '1 year'"),
        ({"colour": "red"}, "not an issue"),
    ],
)
def test_bad_terms_are_named(change, cause):
    with pytest.raises(InputError, match=cause):
        haggler.load("laptops").parties["buyer"].utility(TERMS | change)


def test_only_an_integer_issue_refuses_fractions():
    with pytest.raises(InputError, match="whole"):
        mandate("{from: 0, to: 9, integer: true}", "{prefer: high}").utility({"x": 1.5})


def test_a_limit_of_zero_is_a_limit():
    party = mandate("{from: 0, to: 10}", "{prefer: low, limit: 0}")
    assert party.allows({"x": 0})
    assert not party.allows({"x": 0.01})


def test_a_limit_may_fall_between_listed_numbers():
    party = mandate("[30, 7, 14]", "{prefer: low, limit: 20}")
    assert [party.allows({"x": x}) for x in (7, 14, 30)] == [True, True, False]


def test_the_next_best_deal_sets_the_walk_away_value():
    assert mandate("{from: 0, to: 10}", "{prefer: low}", "    walk_away: {x: 7}").reservation == 0.3


def test_names_stay_as_typed():
    party = mandate(
        "[NO, yes, 1:30, 007, 1.10, null]", "{prefer: [NO, yes, 1:30, 007, 1.10, null]}"
    )
    assert party.issues[0].values == ("NO", "yes", "1:30", "007", "1.10", "null")


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("walk_away: 0.35", "walk_awya: 0.35", 16, "Did you mean 'walk_away'"),
        ("[net 60, net 30, upfront]", "[net 60, net 31, upfront]", 15, "Did you mean 'net 30'"),
        ("[net 60, net 30, upfront]", "[net 60, upfront]", 15, "leaves out 'net 30'"),
        ("limit: 1250", "limit: 12500", 12, "Use 900 USD to 1,400 USD"),
        ("limit: 1250", "limit: 1,250", 12, "without commas"),
        ("limit: 1250", "limit: ", 12, "no value"),
        ("weight: 5", "weight: .nan", 12, "must be a number"),
        ("weight: 5", "weight: -5", 12, "cannot be negative"),
        ("rounds: 20", "rounds: 20\nrounds: 30", 4, "already given on line 3"),
        ("rounds: 20", "rounds: 0", 3, "from 1 to"),
        ("rounds: 20", "format: 2", 3, "Upgrade"),
        ("walk_away: 0.35", "walk_away: 1200", 16, "give that issue a `limit`"),
        ("step: 10", "step: 0", 5, "above 0"),
        ("step: 10", "step: 0.0000001", 5, "larger step"),
        ("[7, 14, 21, 30, 45]", "[7, 14, 30, 1,250]", 6, "one number or two"),
        ("[7, 14, 21, 30, 45]", "[7, 7, 30]", 6, "twice"),
        ("name: Office laptops", "name: !!python/object/apply:os.getcwd []", 2, "not allowed"),
    ],
)
def test_a_mistake_gets_its_file_line_and_fix(tmp_path, old, new, line, message):
    path = tmp_path / "deal.yaml"
    path.write_text(LAPTOPS.replace(old, new))
    with pytest.raises(InputError, match=message) as raised:
        haggler.load(path)
    assert str(raised.value).startswith(f"{path}, line {line}: ")


def test_all_zero_weights_are_refused():
    with pytest.raises(InputError, match=r"line 6.*weights are 0"):
        mandate("[a, b]", "{weight: 0, prefer: [a, b]}")


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", "", "empty"),
        ("a.yaml", BOMB, "expands to more than"),
        ("a.yaml", "a: &a [*a]", "not defined"),
        ("a.yaml", "[" * 100_000, "nesting"),
        ("a.yaml", "#" * 6_000_000, "larger than the limit"),
        ("a.yaml", "\0\1\2" * 9, "not a text file"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
    ],
    ids=lambda value: value[:12],
)
def test_hostile_files_are_refused(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        haggler.load(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_encodings_and_line_ends(tmp_path, encoding):
    text = example_path("steel").read_text(encoding="utf-8")
    (tmp_path / "a.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert haggler.load(tmp_path / "a.yaml") == haggler.load("steel")


def test_keys_may_be_typed_in_another_case():
    typed = LAPTOPS.replace("walk_away", "Walk away").replace("prefer: low", "Prefer: LOW")
    assert haggler.loads(typed) == haggler.load("laptops")


@pytest.mark.parametrize("name", examples())
def test_examples_survive_saving(name):
    scenario = haggler.load(name)
    again = haggler.loads(dumps(scenario))
    assert again.issues == scenario.issues
    assert (
        haggler.negotiate(again, "boulware").to_dict()
        == haggler.negotiate(scenario, "boulware").to_dict()
    )


def test_a_limit_on_listed_numbers_holds_where_worths_tie():
    party = mandate("[7, 14, 21, 30]", "{worth: {7: 10, 14: 5, 21: 5, 30: 0}, limit: 14}")
    assert not party.allows({"x": 21})


def test_a_list_without_spaces_is_read_unless_it_may_hold_thousands():
    assert mandate("[7,14,300]", "{prefer: low}").issues[0].values == (7, 14, 300)
    with pytest.raises(InputError, match="one number or two"):
        mandate("[900,1,250]", "{prefer: low}")
