"""Markdown to a mission and back, with no campaign."""

import re
from itertools import count
from pathlib import Path
from random import Random
from time import process_time

import pytest
from markdown_it.rules_block import StateBlock

from campaign import limits
from campaign.texts.hidden import cut
from missions.outlines import Clock, Clue, Obstacle, Outline, Scene
from missions.preparing.documents.blocks import MOST_CELLS, blocks_in, joined
from missions.preparing.documents.reading import read
from missions.preparing.documents.writing import write
from rules.refusal import Refusal
from tests.support import outlines

NOTE = """\
Some thoughts first.

## The dead drop
**Where:** [[Volkspark]]

> The bench is wet.

Somebody has been here.

### If they wait
He comes back.

**Clues:**
- [ ] A tram ticket --> the depot.
- A glove (false) → Brandt is the mole

## The depot

### Obstacles
1. A dog
\t- Stealth: go downwind
\t- A sausage
"""
SCENES = (
    Scene(
        "The dead drop",
        "The bench is wet.",
        "Somebody has been here.\n\n### If they wait\nHe comes back.",
        "[[Volkspark]]",
        clues=(Clue("A tram ticket", "The depot"), Clue("A glove", "Brandt is the mole", True)),
    ),
    Scene("The depot", obstacles=(Obstacle("A dog", ("Stealth: go downwind", "A sausage")),)),
)


def names(source, name="A file"):
    outline = read(source, name)
    return outline.title, [each.name for each in outline.scenes]


def briefing(outline):
    lines = (outline.title, outline.place, outline.deadline, outline.drop)
    return " ".join((*lines, cut(outline.tape), cut(outline.objective)))


@pytest.mark.slow
def test_any_mission_reads_back_as_it_was_written():
    for seed in range(150):
        outline = outlines.outline(Random(seed))
        assert read(write(outline)) == outline, seed


@pytest.mark.parametrize(
    "saved",
    [
        NOTE,
        "\ufeff" + NOTE.replace("\n", "\r\n"),
        NOTE.replace("\n", "\r"),
        NOTE.replace("\n## ", "\n##\xa0"),
        NOTE.replace("\t", "    ").replace("- ", "* "),
        NOTE.replace("Clues", "CLUES").replace("Obstacles", "🚧 obstacles:"),
    ],
)
def test_an_ordinary_note_is_a_mission_however_it_was_saved(saved):
    notes, conclusions = "Some thoughts first.", ("Brandt is the mole",)
    assert read(saved, "Heron") == Outline(
        "Heron", notes=notes, scenes=SCENES, conclusions=conclusions
    )


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("# Bar\nx\n# Dock\ny", "A file"),
        ("#### Bar\n### Dock", "A file"),
        ("# Heron\n# Bar\nx\n# Dock", "Heron"),
        ("# OPERATION: Heron\nx\n# Bar\n# Dock", "Heron"),
        ("# A File\nx\n# Bar\n# Dock", "A File"),
        ("## Heron\n#### Bar\n##### Cellar\n#### Dock", "Heron"),
        ("Heron\n===\n\nBar\n---\n\nDock\n---", "Heron"),
        ("---\ntitle: Heron\n---\n## **Bar**\n## [[Dock]]", "Heron"),
        ("# Heron\n## Background\nx\n## Scenes\n### Bar\n### Dock\n## Rewards", "Heron"),
        ("# Heron\n## Act I\n### Bar\n## Act II: Out\n### Dock", "Heron"),
        ("# Heron\n## Recap\n## Scenes\n- [ ] Bar: they meet\n- [ ] Dock\n- [ ]", "Heron"),
        ("## Bar\n```\n## Code\n```\n%%\n\n## Cut\n\n%%\n## Dock", "A file"),
    ],
)
def test_scenes_are_found_at_any_level(source, title):
    assert names(source) == (title, ["Bar", "Dock"])


def test_a_clue_finds_a_numbered_scene_and_namesakes_are_told_apart():
    outline = read("## Bar\n### Clues\n- A cap -> [[#the dock]]\n## Scene 2: The dock\n## Bar")
    assert [each.name for each in outline.scenes] == ["Bar", "Scene 2: The dock", "Bar (2)"]
    assert (outline.all_clues[0].leads_to, outline.conclusions) == ("Scene 2: The dock", ())


@pytest.mark.parametrize(
    ("line", "clock"),
    [
        ("Curfew 8", Clock("Curfew", 8)),
        ("Curfew (4), shown", Clock("Curfew", 4, True)),
        ("Curfew 4 (shown): patrols double", Clock("Curfew", 4, True, "patrols double")),
        ("The secret 3", Clock("The secret", 3)),
        ("Curfew 40", None),
    ],
)
def test_clocks_as_they_are_jotted(line, clock):
    outline = read(f"## Clocks\n- {line}")
    assert outline.clocks == ((clock,) if clock else ())
    assert (line in outline.notes) == (clock is None)


def test_no_word_of_any_note_is_lost():
    shapes = [
        *(
            "@ @",
            "",
            "",
            "# @",
            "## @",
            "### @ [@](@.md)",
            "#### **@**",
            "@\n---",
            "## " + "@ " * 40,
        ),
        *("## Briefing", "## Clues", "### Clues", "### Obstacles", "### Fights", "## Clocks"),
        *("## Scenes", "## Act 1 @", "## Conclusions", "### Pictures", "### Read aloud", "## Cast"),
        *("- @ -> @", "- @ 4: @", "- @", "  - @", "\t- Source: @", "  @", "1. @ (@) with @", "-"),
        *("- ![[@.png|@]] @", "  - Pin at 1, 2: @", "- @ -> [[@|@]]", "- 2 @, @: @ as @ (@)"),
        *("> @", "> [!quote] @", "> [!note] @", "Place: @", "Where: [[@|@]]", "Clues:", "Risk: @"),
        *("```", "%%", "%% @ %%", "## @ %%@%%", "<!-- @", "-->", "---", "@: @", "[@]: @.md"),
    ]
    for seed in range(400):
        rng, numbers = Random(seed), count()
        shape = "\n".join(rng.choices(shapes, k=rng.randint(1, 30)))
        source = re.sub("@", lambda _, numbers=numbers: f"w{next(numbers)}z", shape)
        outline = read(source)
        kept = re.findall(r"w\d+z", " ".join(outlines.strings_in(outline)))
        assert set(kept) == set(re.findall(r"w\d+z", source)), source
        assert read(write(outline)) == outline, source


@pytest.mark.parametrize(
    "source",
    [
        "MOLE\n# Heron\n## Briefing\nGo.",
        "# Heron %%MOLE%%\n## Briefing\nGo.",
        "---\nobjective: MOLE\n---\n## Briefing\nGo.",
        "## Briefing\nGo.\n### What they are not told\nMOLE",
        "## Briefing\nGo.\n\n**GM note:** he lies.\n\nMOLE",
        "## Briefing\nGo.\n\n> [!warning]\n> MOLE",
        "## Briefing\nGo.\n\n> [!secret]\n> MOLE",
        "## Briefing\nWhere: Prague %%MOLE%%\n\nGo.",
        "## Briefing\nGo.\n## GM briefing\nMOLE",
        "## Briefing\nGo.\n## Background\n### Objective\nMOLE",
        "## Briefing\nGo.\n## The villain\n### Objective\nMOLE",
        "## Briefing\nGo.\n## Bar\n- x\n%%\n\n## Objective\nMOLE\n\n%%",
        "## Briefing\nGo.\n## Clues\n- A cap -> Bar\n  MOLE\n- A hat\n  - MOLE",
    ],
)
def test_what_is_not_clearly_for_the_players_stays_the_gms(source):
    outline = read(source)
    assert "Go." in briefing(outline)
    assert "MOLE" not in " ".join([briefing(outline), *(each.text for each in outline.all_clues)])
    assert "MOLE" in " ".join(outlines.strings_in(outline))


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("## Bar\n" * (limits.SCENES + 1), "101 scenes, and a mission holds at most 100"),
        ("## Clues\n" + "- A cap\n" * (limits.CLUES + 1), "301 clues"),
        ("## Bar\n## Dock\n" + "x" * (limits.NOTE + 1), "“Dock” is over 100,000 characters"),
        ("## Bar\n" * 10**5, "at most 20,000 lines"),
        ("## Clues\n" + "".join(f"- a -> b{n}\n" for n in range(101)), "101 conclusions"),
    ],
    ids=["scenes", "clues", "text", "lines", "conclusions"],
)
def test_too_much_is_refused_by_name(source, cause):
    with pytest.raises(Refusal, match=cause):
        read(source)


@pytest.mark.parametrize("file", ["glass-orchard", "long-way-home"])
def test_a_file_that_a_person_wrote_needs_no_boxes_or_escapes_when_it_is_written_again(file):
    source = Path(f"missions/demo/shelf/{file}.md").read_text("utf-8")
    assert sorted(write(read(source)).split()) == sorted(source.split())


@pytest.mark.parametrize(
    "source",
    [
        ":\n-",
        "# Scenes\n- ⸣ - S",
        "# Scenes\n- <style",
        "# [](%00)",
        "\xa0# Act 1",
        "# Pictures\n- ![[p]]\n  - Pin at 1.255,0: #",
        "[](%E2%B8%A4%EF%B7%909%E2%B8%A5)\n-",
    ],
)
def test_an_odd_file_reads_back_as_it_was_written(source):
    outline = read(source)
    assert read(write(outline)) == outline


@pytest.mark.parametrize(
    "source",
    [
        "## Briefing\n" + "????\n" * 4_000,
        "## Fights\n- " + "[[" * 1_400,
        "---\ntitle: a" + "[a" * 45_000 + "\n---\n",
    ],
    ids=["briefing", "fight", "title"],
)
def test_a_long_run_of_signs_is_read_quickly(source):
    start = process_time()
    read(source)
    assert process_time() - start < 0.5


@pytest.mark.parametrize(("columns", "rows"), [(100, 2_000), (100_000, 0)])
def test_a_vast_table_is_not_taken_apart_cell_by_cell(columns, rows, monkeypatch):
    tokens = count()
    push = StateBlock.push
    monkeypatch.setattr(StateBlock, "push", lambda *args: (next(tokens), push(*args))[1])
    table = "|a" * columns + "\n" + "|-" * columns + "\n" + "a\n" * rows

    assert joined(blocks_in(table)) == table.strip()
    assert next(tokens) < 4 * MOST_CELLS
