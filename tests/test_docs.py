import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand
from django.urls import resolve

from rules.registry import GAMES

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
SURFACE = (DOCS / "architecture.md").read_text("utf-8").partition("## Public surface")[2]


@pytest.mark.parametrize(
    "page", [each.name for each in sorted(DOCS.glob("*.md")) if ">>>" in each.read_text("utf-8")]
)
def test_the_examples_in_the_manual_are_true(page):
    failed, tried = doctest.testfile(str(DOCS / page), module_relative=False, encoding="utf-8")
    assert (failed, tried > 0) == (0, True)


def test_every_link_leads_to_a_file_and_a_heading():
    broken = []
    for page in (ROOT / "README.md", *DOCS.glob("*.md")):
        prose = re.sub(r"`[^`\n]+`", "", page.read_text("utf-8"))  # code may show a link
        for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / name if name else page
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {name}#{anchor}")
    assert broken == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_the_public_surface_has_every_command_and_flag():
    def flags_of(command):
        return set(re.findall(r"--[\w-]+", command.create_parser("", "").format_usage()))

    ours = {name: app for name, app in get_commands().items() if app in ("campaign", "missions")}
    listed = dict(re.findall(r"(?:\| |; )`([\w-]+)`( \([^)]*\))?", SURFACE))
    for name, app in ours.items():
        own = flags_of(load_command_class(app, name)) - flags_of(BaseCommand())
        assert set(re.findall(r"--[\w-]+", listed[name])) == own, name


def test_the_public_surface_has_every_variable_and_function():
    settings = (ROOT / "campaign" / "site" / "settings.py").read_text("utf-8")
    compose = (ROOT / "docker-compose.yml").read_text("utf-8")
    read = re.findall(r'env\.\w+\("(\w+)"', settings) + re.findall(r"\$\{(BACK\w+)", compose)
    assert set(read) == set(re.findall(r"`([A-Z_]+)`", SURFACE))
    for game in GAMES:
        names = ", ".join(f"`{name}`" for name in import_module(f"rules.{game}").__all__)
        assert re.search(rf"`rules\.{game}`\S* \| {names} \|", SURFACE), game


def test_the_addresses_that_people_keep_are_there():
    kept = [each for each in re.findall(r"`(/\S*)`", SURFACE) if each != "/stream/"]
    assert len(kept) > 5
    for address in kept:
        resolve(address.replace("<key>", "a" * 12).replace("<token>", "a" * 26))
