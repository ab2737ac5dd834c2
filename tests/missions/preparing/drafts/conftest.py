import pytest

from tests.support.drafts import seeded, written


@pytest.fixture
def table(table):
    return seeded(table)


@pytest.fixture
def mission(table):
    return written(table)
