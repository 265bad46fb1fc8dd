import pytest
from support.practice import FakeClock, open_tutor


@pytest.fixture
def history_path(tmp_path):
    return tmp_path / "history.sqlite3"


@pytest.fixture
def clock():
    return FakeClock()


@pytest.fixture
def tutor(history_path, clock):
    with open_tutor(history_path, "evaluation/confusion-matrix", clock=clock) as tutor:
        yield tutor
