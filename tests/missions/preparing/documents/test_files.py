"""Downloading and importing a mission, and its booklet."""

import re
from html import unescape
from io import BytesIO
from pathlib import Path
from random import Random
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign import limits
from campaign.log.undo import undo
from campaign.log.values.edits import remove, set_value
from campaign.models import Entry, Picture
from campaign.reading.audiences import GM, TABLE
from missions.demo.adventures import glass_orchard
from missions.demo.stage import do, sit_down
from missions.files.dossiers.operations import open_dossier
from missions.files.handouts.operations import add_pictures
from missions.models import Attachment, Clock, Clue, Dossier, Force, Mission, Obstacle, Pin, Scene
from missions.preparing.documents.operations import shelve, shelve_parcel
from missions.preparing.documents.reading import read
from missions.preparing.documents.writing import write
from tests.support import outlines
from tests.support.games import CHOICES, with_start
from tests.support.pictures import pdf, png, prepared
from tests.support.table import client_for
from tests.support.vaults import zipped
from tests.support.visits import at, flowing, get, post

pytestmark = pytest.mark.django_db

HERON = """\
# Operation Heron

## Cast
- [[Oda Brill]]: a clerk

## The annex
People: [[Oda Brill]], [[Kessler]]

![[plan.png]]

### Clues
- A permit -> The crossing
  - ![[permit.pdf]] The permit
    - Shown pin at 10, 20 on page 2: The stamp

## The crossing
"""
FOLDER = {
    "Heron/Heron.md": HERON,
    "Heron/Cast/Oda Brill.md": "Types slowly. ![[oda.png]]\n\n> [!secret] GM’s part\n> The mole.",
    "Heron/Cast/Kessler.md": "A major.",
    "Heron/img/plan.png": png("white"),
    "Heron/img/oda.png": png("blue"),
    "Heron/img/permit.pdf": pdf("red", "green"),
}


def send(gm, name, content):
    content = content.encode() if isinstance(content, str) else content
    return post(gm, "import_mission", file=SimpleUploadedFile(name, content))


def newest(gm):
    return Mission.objects.filter(campaign=gm.campaign).latest("stamp")


def download(gm):
    response = get(gm, "download_mission", newest(gm).key)
    return response.filename, b"".join(response.streaming_content)


def notes_in(content):
    with ZipFile(BytesIO(content)) as archive:
        return {n: n.endswith(".md") and archive.read(n).decode() for n in archive.namelist()}


def another_gm(game="classified"):
    return sit_down("Elsewhere", game)[0]


@pytest.mark.slow
def test_any_mission_is_the_same_after_a_journey_to_another_game(table):
    gms = [another_gm(game) for game in CHOICES]
    for seed in range(10):
        outline, other = outlines.outline(Random(seed), pictures=False), gms[seed % len(gms)]
        do(table.gm, shelve, outline)
        name, content = download(table.gm)
        assert content.decode() == write(outline), seed

        assert "HX-Redirect" in send(other, name, content)
        assert download(other) == (name, content), seed


@pytest.mark.slow
def test_the_cast_and_pictures_travel_in_a_zip(table):
    assert "HX-Redirect" in send(table.gm, "Heron.zip", zipped(FOLDER))
    do(table.gm, open_dossier, "person", "Nobody of this mission")
    name, content = download(table.gm)
    assert name == "Operation Heron.zip"
    assert "Nobody" not in str(notes_in(content))

    other = another_gm()
    assert "HX-Redirect" in send(other, name, content)
    assert notes_in(download(other)[1]) == notes_in(content)
    oda = Dossier.objects.get(campaign=other.campaign, name="Oda Brill")
    assert (oda.sort, oda.audience, oda.gm_notes) == ("person", GM, "The mole.")
    pin = Pin.objects.get(campaign=other.campaign)
    assert (pin.attachment.page, pin.attachment.caption, pin.audience) == (2, "The permit", TABLE)
    annex = newest(other).scenes.first()
    assert 'class="embedded"' in get(other, "scene", annex.mission.key, annex.key).text
    assert 'class="embedded"' in get(other, "dossier", oda.key).text


@pytest.mark.slow
def test_a_renamed_member_of_the_cast_is_still_linked_after_the_journey(table):
    send(table.gm, "Heron.zip", zipped(FOLDER))
    do(table.gm, set_value, Dossier.objects.get(name="Kessler"), "name", "Colonel Stern")
    send(other := another_gm(), *download(table.gm))
    stern = Dossier.objects.get(campaign=other.campaign, name="Colonel Stern")
    annex = newest(other).scenes.first()
    assert stern.get_absolute_url() in get(other, "scene", annex.mission.key, annex.key).text


def test_an_import_is_one_quiet_entry_that_is_undone_and_redone(table):
    def standing():
        models = (Mission, Scene, Clue, Dossier, Attachment, Pin)
        return [each.objects.filter(archived=False).count() for each in models]

    def players_pages():
        return [get(table.jo, each).text for each in ("log", "files", "dossiers", "mission")]

    before, entries = players_pages(), Entry.objects.count()
    send(table.gm, "Heron.zip", zipped(FOLDER))
    (entry,) = Entry.objects.all()[entries:]
    assert (entry.quiet, entry.audience, standing()) == (True, GM, [1, 2, 1, 2, 4, 1])
    assert players_pages() == before
    whole = notes_in(download(table.gm)[1])

    do(table.gm, undo, entry)
    assert standing() == [0] * 6
    do(table.gm, undo, table.last_entry)
    assert notes_in(download(table.gm)[1]) == whole


def test_a_namesake_is_left_alone_and_the_gm_is_told_what_did_not_come(table):
    oda = do(table.gm, open_dossier, "person", "ODA BRILL", "Ours.", audience=TABLE)
    do(table.jo, open_dossier, "person", "Kessler", "Jo’s own.")
    files = {path: each for path, each in FOLDER.items() if "permit" not in path}
    said = flowing(send(table.gm, "Heron.zip", zipped(files | {"Heron/tune.mp3": b"la"})))

    for remark in ("as they are: Oda Brill.", "with it: permit.pdf.", "shows them: tune.mp3."):
        assert remark in said
    oda.refresh_from_db()
    assert (oda.text, oda.gm_notes, oda.attachments.count()) == ("Ours.", "", 0)
    assert Dossier.objects.get(name="Kessler", author=None).audience == GM
    assert "The stamp" in Scene.objects.first().notes


def test_a_repeated_upload_makes_one_mission(table):
    client = client_for(table.gm, headers={"HX-Request": "true", "Submission-Key": "k" * 20})
    for _ in range(2):
        file = SimpleUploadedFile("Heron.md", HERON.encode())
        assert client.post(at(table.gm, "import_mission"), {"file": file}).status_code == 200
    assert Mission.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("Heron.md", b" \n", "Heron.md is empty"),
        ("Heron.md", "é".encode("cp1252"), "Heron.md: It is not UTF-8"),
        ("Heron.docx", b"PK", "There is no Markdown note"),
        ("Heron.zip", b"PK", "not a whole zip"),
        ("Two.zip", zipped({"A.md": "a", "B.md": "b"}), "which of these 2 notes is the mission"),
        ("Heron.zip", zipped(FOLDER | {"Heron/img/oda.png": b"?"}), "oda.png is not a whole"),
        ("Heron.zip", zipped({"A.md": "a" * (limits.MISSION_TEXT_BYTES + 1)}), "at most 2 MB"),
        (
            "Heron.zip",
            zipped(FOLDER | {"Heron/Heron.md": HERON + "### Fights\n- 300 Guards"}),
            "The crossing: A fight has at most 200 fighters",
        ),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_refusal_names_its_cause_and_leaves_nothing(table, name, content, cause):
    response = send(table.gm, name, content)
    assert response.status_code == 422
    assert cause in unescape(flowing(response))
    assert not any(each.objects.exists() for each in (Mission, Scene, Dossier, Picture))


def test_removed_parts_stay_behind(table):
    do(table.gm, shelve, read(HERON.replace("[[", "").replace("]]", "")))
    do(table.gm, remove, Scene.objects.get(name="The crossing"))
    outline = read(download(table.gm)[1].decode())
    assert [each.name for each in outline.scenes] == ["The annex"]
    assert ([each.leads_to for each in outline.all_clues], outline.conclusions) == ([""], ())


def test_a_dossier_becomes_a_mission_and_its_gms_part_stays_the_gms(table):
    text = "## The annex\n![[plan.png]]\n\n## The crossing"
    dossier = do(table.gm, open_dossier, "note", "Heron", text, "## Briefing\nA trap.", TABLE)
    for name in ("plan.png", "other.png"):
        do(table.gm, add_pictures, dossier, prepared(name))
    assert "Make it a mission" in get(table.gm, "dossier", dossier.key).text
    assert "Make it a mission" not in get(table.jo, "dossier", dossier.key).text

    opened = post(table.gm, "mission_from_dossier", dossier.key)["HX-Redirect"]
    mission = newest(table.gm)
    annex, _ = mission.scenes.all()
    assert opened == annex.get_absolute_url()
    assert (mission.title, mission.tape, mission.notes) == ("Heron", "", "## Briefing\nA trap.")
    assert [each.attachments.get().name for each in (annex, mission)] == ["plan.png", "other.png"]
    assert Dossier.objects.get().text == text


def test_the_manuals_example_imports_as_the_manual_says(table):
    manual = Path("docs/gm/mission-files.md").read_text("utf-8")
    example = re.search(r"```markdown\n(.*?)```", manual, re.DOTALL)[1]
    files = {"Paper Curtain.md": example, "annex.png": png(), "permit.png": png("blue")}
    assert "HX-Redirect" in send(table.gm, "Paper Curtain.zip", zipped(files))

    models = (Scene, Obstacle, Clue, Force, Clock, Attachment, Pin)
    assert [each.objects.count() for each in models] == [3, 1, 4, 1, 2, 2, 2]
    assert [each.notes.count("\n") for each in Scene.objects.all()] == [0, 0, 0]
    assert newest(table.gm).conclusions.get().name == "Brandt is the mole"


@pytest.mark.parametrize("game", with_start("ladder"))
def test_the_booklet_has_every_part_in_every_game(game):
    gm, outline = another_gm(game), glass_orchard().outline
    mission = do(gm, shelve_parcel, glass_orchard()).mission
    page = unescape(flowing(get(gm, "booklet", mission.key)))

    heads = re.findall(
        r"<h2>(.*?)</h2>", page.partition('id="booklet"')[2].partition("</article>")[0]
    )
    scenes = [f"{place}. {each.name}" for place, each in enumerate(outline.scenes, 1)]
    assert heads == [
        "Briefing",
        "For the GM",
        *scenes,
        "Clue list",
        "Cast",
        "Opposition",
        "Handouts",
    ]
    for words in ("is not Dr Sokol.", "Swap caps with him", "Skipper", "He is NIGHTJAR."):
        assert words in page
    assert page.count("→ ") == sum(bool(each.leads_to) for each in outline.all_clues)


LISBON = """\
# Lisbon

## NPCs
- **Duarte** - a fixer

## Scene 1: The docks
NPCs: Duarte, Ines Carvalho

### Clues
- A stub -> customs house
- A key -> Scene 3
- A wink -> Duarte lies

## Scene 2: The old customs house

## Scene 3: The ship
"""


def test_a_note_without_links_has_its_cast_shown_and_its_short_targets_found(table):
    mission = do(table.gm, shelve, read(LISBON)).mission

    targets = [each.target.name for each in Clue.objects.all()]
    assert targets == ["Scene 2: The old customs house", "Scene 3: The ship", "Duarte lies"]
    page = flowing(get(table.gm, "cast", mission.key))
    assert "<strong>Duarte</strong> - a fixer" in page
    assert re.findall(r'"unfiled">(.*?)<', page) == ["Duarte", "Ines Carvalho"]


def test_the_booklet_finds_no_fault_with_scenes_that_follow_one_another(table):
    outline = read("## Docks\n### Clues\n- A wink -> Duarte lies\n## Ship\n## Quay")
    page = get(table.gm, "booklet", do(table.gm, shelve, outline).mission.key).text
    assert "Clue list" in page
    assert "No clue leads here" not in page


def test_a_note_near_the_limit_on_lines_imports_again_from_its_download(table, monkeypatch):
    source = "# Operation Heron\n" + "".join(f"## Bar {n}\nIt rains.\n" for n in range(20))
    monkeypatch.setattr(limits, "MISSION_LINES", 45)
    send(table.gm, "Heron.md", source)
    name, content = download(table.gm)
    assert content.count(b"\n") > limits.MISSION_LINES
    assert send(table.gm, name, content).status_code == 200
    assert Mission.objects.count() == 2


@pytest.mark.parametrize(
    "limit",
    ["MISSION_LINES", "MISSION_TEXT_BYTES", "MISSION_CAST", "MISSION_PICTURES", "MISSION_BYTES"],
)
def test_no_download_is_given_that_an_import_would_refuse(table, monkeypatch, limit):
    send(table.gm, "Heron.zip", zipped(FOLDER))
    monkeypatch.setattr(limits, limit, 1)
    answer = get(table.gm, "download_mission", newest(table.gm).key)
    assert (answer.status_code, "too large for a file" in answer.text) == (422, True)
