import pytest

from haggler.errors import InputError
from haggler.sourcing import Market, simulate


def test_a_seed_repeats_and_a_stance_changes_only_the_price():
    market = Market(suppliers=3, deals=5)
    result = simulate(market, markets=4, seed=3)
    assert result.runs.equals(simulate(market, markets=4, seed=3).runs)
    rows = result.summary.rows_by_key("policy", named=True, unique=True)
    assert rows["price alone"]["saving"] == 0
    assert rows["stance"]["bad"] == rows["price alone"]["bad"]
    assert rows["stance"]["price"] != rows["price alone"]["price"]
    assert rows["learning"]["price"] != rows["price alone"]["price"]


def test_limits():
    with pytest.raises(InputError, match="suppliers is from 2"):
        Market(suppliers=1)
