from contextlib import closing

import pytest

from pokernight.room.store import Store
from tests.room.past import Site
from tests.room.running import RunningRoom


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with RunningRoom(tmp_path_factory.mktemp("room")) as room:
        yield room


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def site(store):
    return Site(store)
