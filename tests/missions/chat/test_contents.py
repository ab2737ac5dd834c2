"""What is posted, and what never is."""

from datetime import UTC, datetime, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.dice.operations import roll_plain
from campaign.dice.rolls import PlainRoll
from campaign.evenings.operations import cancel_evening, move_evening, set_evening
from campaign.jobs import queue
from campaign.keys import SECOND
from campaign.log.undo import undo
from campaign.reading.audiences import TABLE
from missions.chat import discord as sender
from missions.chat.operations import choose_topics, disconnect
from missions.chat.regions import overview
from missions.demo.stage import act, do
from missions.files.dossiers.operations import open_dossier
from missions.files.handouts.operations import add_pictures, show, take_back
from missions.models import Mission, Post
from missions.preparing.briefings.operations import reveal_briefing, reveal_to_leader
from missions.running.operations import start_mission
from rules.dice.notation import read
from tests.support.pictures import prepared
from tests.support.table import insist, lay_table

pytestmark = pytest.mark.django_db


def roll(seat, faces="4", **options):
    do(seat, roll_plain, PlainRoll(read("1d6"), None), faces, **options)


def draft(table, secret="NIGHTJAR"):
    mission = do(table.gm, start_mission, generate=False)
    Mission.objects.filter(pk=mission.pk).update(
        title="Heron",
        tape=f"Meet [[{secret}|the courier]]. %%{secret}%%\n\n> [!secret]\n> {secret}",
        objective="Get the plans, @everyone.",
        place="Prague",
        truth=secret,
        setback=secret,
    )


def photo(table, secret="NIGHTJAR"):
    dossier = do(table.gm, open_dossier, "person", secret)
    return do(table.gm, add_pictures, dossier, prepared())[0]


def test_a_burst_of_open_rolls_is_one_message_with_mentions_off(table, chat, worker):
    roll(table.jo, "4")
    roll(table.tom, "5")
    do(table.gm, undo, table.last_entry)
    roll(table.tom, "6", secret=True)
    act(table.jo, table.vera, "roll", "1 1 1", subject="Sincerity", way="skill")
    worker.wait(1)
    assert chat.requests == []
    worker.wait(5)
    (request,) = chat.requests
    first, second = request.payload["content"].splitlines()
    assert first == "**Jo** rolls 4 on 1d6 · dice: 4"
    assert second.startswith("**Vera** ")
    assert second.endswith("dice: 1 1 1")
    assert request.payload["allowed_mentions"] == {"parse": []}


def test_a_campaign_with_no_webhook_pays_no_query_on_a_roll(table, chat):
    do(table.gm, disconnect)
    with CaptureQueriesContext(connection) as queries:
        roll(table.jo)
    assert not [each for each in queries if "missions_chat" in each["sql"]]
    assert not Post.objects.exists()


def test_a_post_is_written_with_its_change_or_not_at_all(table, chat):
    def roll_and_fail(write):
        roll_plain(write, PlainRoll(read("1d6"), None), "4")
        write.entry("note.written", "Jo", "\0")  # refused as the entries are saved

    with pytest.raises(ValueError, match="NUL"):
        do(table.jo, roll_and_fail)
    assert not Post.objects.exists()


@pytest.mark.parametrize("wait", [0, 5])
@pytest.mark.parametrize("others", [0, 1])
def test_a_restored_roll_is_posted_once(table, chat, worker, wait, others):
    roll(table.jo)
    rolled = table.last_entry
    for _ in range(others):
        roll(table.tom)
    for _ in range(2):  # before it goes, and after
        do(table.gm, undo, rolled)
        undoing = table.last_entry
        roll(table.tom)
        worker.wait(wait)
        do(table.gm, undo, undoing)
        worker.wait(5)
        assert "\n".join(chat.posted).count("**Jo**") == 1
    assert "\n".join(chat.posted).count("**Tom**") == others + 2


def test_an_undone_roll_takes_no_place_in_the_list_of_posts(table, chat):
    roll(table.jo)
    do(table.gm, undo, table.last_entry)
    assert Post.objects.get().state == Post.State.DROPPED
    assert do(table.gm, lambda write: overview(write.seat))["posts"] == []


def test_a_topic_that_is_switched_off_is_not_posted_even_if_it_waits(table, chat, worker):
    roll(table.jo)
    do(table.gm, choose_topics, ["recap"])
    roll(table.tom)
    worker.wait(5)
    assert (chat.requests, Post.objects.get().state) == ([], "dropped")


def test_a_briefing_is_posted_only_while_the_whole_team_has_it(table, chat, worker):
    draft(table)
    do(table.gm, reveal_to_leader)
    do(table.gm, reveal_briefing)
    insist(table.gm, table.last_entry)
    worker.wait(5)
    assert chat.requests == []
    do(table.gm, reveal_briefing)
    worker.wait(5)
    assert chat.posted == [
        "**Operation Heron**\n\nMeet the courier.\n\n"
        "**Objective:** Get the plans, @\u200beveryone.\n**Where:** Prague"
    ]


def test_a_restored_briefing_is_posted_unless_the_chat_has_it(table, chat, worker):
    draft(table)
    do(table.gm, reveal_briefing)
    reveal = table.last_entry
    for already_posted in (0, 1):
        insist(table.gm, reveal)
        undoing = table.last_entry
        worker.wait(5)
        assert len(chat.posted) == already_posted
        insist(table.gm, undoing)
        worker.wait(5)
        assert [each.splitlines()[0] for each in chat.posted] == ["**Operation Heron**"]


def test_a_handout_goes_once_with_its_picture_if_everyone_still_has_it(table, chat, worker):
    picture = photo(table)
    do(table.gm, show, picture, table.jo.key)
    do(table.gm, show, picture, TABLE)
    do(table.gm, take_back, picture)
    worker.wait(5)
    assert chat.requests == []
    for _ in range(2):
        do(table.gm, show, picture, TABLE)
        worker.wait(5)
    (request,) = chat.requests
    assert request.payload["content"] == "**A picture**"
    assert request.files == {"handout.webp": bytes(picture.picture.webp)}


def test_a_slow_upload_is_not_taken_for_lost(table, chat, worker, monkeypatch):
    def slowly(webhook, message, real=sender.send):
        worker.wait(queue.LEASE / SECOND + 1)  # another worker looks for jobs meanwhile
        return real(webhook, message)

    monkeypatch.setattr(sender, "send", slowly)
    monkeypatch.setattr("missions.chat.jobs.SLOW_UPLOAD", 1)
    do(table.gm, show, photo(table), TABLE)
    worker.wait(5)
    assert (len(chat.posted), Post.objects.get().state) == (1, "sent")


def test_something_hidden_just_as_it_is_about_to_go_is_not_sent(table, chat, worker, monkeypatch):
    picture = photo(table)
    do(table.gm, show, picture, TABLE)

    def taken_back_first(job, apply, real=queue.while_leased):
        do(table.gm, take_back, picture)
        return real(job, apply)

    monkeypatch.setattr(queue, "while_leased", taken_back_first)
    worker.wait(5)
    assert (chat.requests, Post.objects.get().state) == ([], "dropped")


def test_the_chat_follows_the_next_evening_through_undo(table, chat, worker):
    at = datetime.now(UTC).replace(microsecond=0) + timedelta(days=3)
    do(table.gm, set_evening, at)
    insist(table.gm, table.last_entry)
    worker.wait(5)
    evening = do(table.gm, set_evening, at, "Jo’s *flat*")
    worker.wait(5)
    do(table.gm, move_evening, evening, at + timedelta(days=1))
    insist(table.gm, table.last_entry)
    worker.wait(5)
    do(table.gm, cancel_evening, evening)
    worker.wait(5)
    insist(table.gm, table.last_entry)
    worker.wait(5)
    seconds = int(at.timestamp())
    on = f"**The next evening:** <t:{seconds}:F> (<t:{seconds}:R>)\nJo’s \\*flat\\*"
    assert chat.posted == [on, "**The next evening is off.**", on]


def test_twins_that_differ_only_in_secrets_post_the_same(discord, connect_everything, worker):
    def posted(secret, guilty):
        table = lay_table()
        connect_everything(table.gm)
        draft(table, secret)
        do(table.gm, reveal_briefing)
        do(table.gm, show, photo(table, secret), TABLE)
        roll(table.jo)
        if guilty:
            roll(table.gm, secret=True)
            do(table.gm, show, photo(table, "Anton"), table.tom.key)
        roll(table.tom)
        discord.requests.clear()
        worker.wait(5)
        return list(discord.requests)

    innocent = posted("Kestrel", guilty=False)
    assert len(innocent) == 3
    assert posted("NIGHTJAR", guilty=True) == innocent
