import json

import pytest


@pytest.fixture(scope="session")
def worked(shared):
    return json.loads((shared / "data/tables/worked_examples.json").read_text(encoding="utf-8"))
