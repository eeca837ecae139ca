from contextlib import closing

import pytest

from haggler.rooms import database


@pytest.fixture
def path(tmp_path):
    return database.create(tmp_path / "data")


@pytest.fixture
def db(path):
    with closing(database.connect(path)) as connection:
        connection.touched = []
        yield connection
