def test_a_customer_is_not_ranked_as_a_supplier(server):
    owner = server.owner
    owner.put("/history", files={"orders": ("o.csv", "supplier,outcome\nAcme,good\n")})
    mandate = owner.post("/mandates", json={"example": "laptops", "party": "seller"}).json()
    (room,) = server.open_rooms("Our customer", mandate=mandate["id"])["rooms"]
    offer = {"offer_id": room["offer"]["id"]}
    server.guest(room["link"]).post("/room/accept", json=offer)
    owner.post(f"/rooms/{room['id']}/approve", json=offer)
    assert owner.get("/deals").json()[-1]["sale"]
    assert "Our customer" not in [one["name"] for one in owner.get("/history").json()["suppliers"]]
