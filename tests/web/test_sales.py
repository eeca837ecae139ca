from datetime import date, timedelta


def test_a_customer_is_not_ranked_as_a_supplier(server):
    owner = server.owner
    owner.put("/history", files={"orders": ("o.csv", "supplier,outcome\nAcme,good\n")})
    mandate = owner.post("/mandates", json={"example": "laptops", "party": "seller"}).json()
    assert server.award("Our customer", mandate=mandate["id"])["sale"]
    assert "Our customer" not in [one["name"] for one in owner.get("/history").json()["suppliers"]]


def test_a_purchase_has_its_price_and_its_due_date_under_any_names(server):
    mandate = server.owner.post("/mandates", json={"example": "steel"}).json()
    deal = server.award("钢厂", mandate=mandate["id"])
    due = date.fromisoformat(deal["ordered"]) + timedelta(deal["terms"]["交货期"])
    assert (deal["sale"], deal["due"]) == (False, str(due))
    assert (deal["unit_price"], deal["currency"]) == (deal["terms"]["单价"], "CNY")
