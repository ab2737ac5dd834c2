"""Say at the end what a run did not cover. In CI, a skip is a failure."""

from collections import Counter

import pytest

from tests.support.environment import database, in_ci


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    return _refuse_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _refuse_skip_in_ci((yield))


def pytest_terminal_summary(terminalreporter):
    say = terminalreporter.write_line
    terminalreporter.section("what this run covered")
    say(f"Django's tests used {'Postgres' if database() == 'postgres' else 'SQLite'}.")
    reasons = Counter(map(_reason, terminalreporter.stats.get("skipped", [])))
    for reason, count in reasons.most_common():
        say(f"Skipped {count}: {reason}.", yellow=True)
    if not reasons:
        say("Nothing was skipped.")


def _refuse_skip_in_ci(report):
    if report.skipped and in_ci() and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"CI may skip nothing, but {_reason(report)}."
    return report


def _reason(report):
    return report.longrepr[2].removeprefix("Skipped: ")
