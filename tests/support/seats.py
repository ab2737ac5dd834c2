"""Two seats of the demo, which in the server set-up are on different web processes."""

from contextlib import ExitStack, closing

import pytest

from tests.support.phones import Phone


@pytest.fixture
def phone():
    with ExitStack() as opened:

        def take(link, **options):
            taken = Phone(link, **options)
            opened.enter_context(closing(taken.client))
            return taken

        yield take


@pytest.fixture
def gm(deployment, phone):
    return phone(deployment.demo.gm)


@pytest.fixture
def player(deployment, phone):
    """Jo, who plays Vera Lindqvist."""
    return phone(deployment.demo.player)
