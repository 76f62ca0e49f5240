import pytest

from tests.room.running import RunningRoom


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    with RunningRoom(tmp_path_factory.mktemp("room")) as room:
        yield room
