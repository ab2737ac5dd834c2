import doctest
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[1] / "docs"


@pytest.mark.parametrize(
    "page", [each.name for each in sorted(DOCS.glob("*.md")) if ">>>" in each.read_text("utf-8")]
)
def test_the_examples_in_the_manual_are_true(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)
