"""Schemathesis on every operation, against a real server that holds real rooms."""

import os

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

schemathesis = pytest.importorskip("schemathesis")

from schemathesis.checks import not_a_server_error  # noqa: E402
from schemathesis.specs.openapi.checks import (  # noqa: E402
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
EXAMPLES = int(os.environ.get("HAGGLER_FUZZ_EXAMPLES", 12))


def test_no_request_causes_a_server_error(proxied):
    schema = schemathesis.openapi.from_dict(proxied.guest().get("/openapi.json").json())
    operations = [found.ok() for found in schema.get_all_operations()]
    succeeded = {each.label for each in operations if fuzz(proxied, each)}
    assert len(operations) > 40
    assert len(succeeded) > 0.7 * len(operations)


def fuzz(server, operation):
    """Whether any request succeeded. Most get real ids, since random ones would stop at 404."""
    statuses, spec = [], operation.definition.raw
    board = (
        server.open_rooms("Acme")
        if operation.path.count("{") or "/room" in operation.path
        else None
    )
    real, secret = {}, server.key
    if board:
        (room,) = board["rooms"]
        real = {"room": room["id"], "tender": board["id"], "mandate": board["mandate"]}
        if spec["security"] == [{"link": []}]:
            secret = room["link"].rpartition("#")[2]
        elif operation.path.endswith("/messages"):
            server.owner.post(f"/rooms/{room['id']}/take-over")
    if "{deal}" in operation.path:
        real["deal"] = server.award("Acme")["id"]
    if operation.path.endswith(("/history/report", "/committee/report")):
        upload = operation.path.removeprefix("/api/v1").removesuffix("/report")
        server.owner.put(upload, files={"example": (None, "true")})
    modes = [operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode]

    @settings(
        max_examples=EXAMPLES if "requestBody" in spec else EXAMPLES // 3, phases=[Phase.generate]
    )
    @given(st.one_of(modes))
    def check(case):
        if len(statuses) % 4 != 3:
            case.path_parameters.update({n: real[n] for n in case.path_parameters if n in real})
        case.query.pop("wait", None)
        headers = {"Authorization": f"Bearer {secret}"}
        response = case.call(server.url, headers=headers, timeout=300)
        statuses.append(response.status_code)
        case.validate_response(response, checks=CHECKS)

    check()
    return min(statuses) < 300
