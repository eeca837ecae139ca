import json

import pytest


@pytest.fixture(scope="session")
def worked(shared):
    return json.loads((shared / "data/tables/worked_examples.json").read_text(encoding="utf-8"))


@pytest.fixture
def saved(tmp_path):
    def saved(*rows, name="typed.csv", encoding="utf-8"):
        (tmp_path / name).write_text("\n".join(rows), encoding=encoding)
        return tmp_path / name

    return saved
