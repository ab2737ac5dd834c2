from campaign.calendar.operations import end_session, start_session
from campaign.log.values.edits import step
from missions.demo.stage import do
from tests.support.visits import get


def test_every_game_session_has_its_place_even_if_nothing_changed(table, monkeypatch):
    wound = table.vera.wounds.first()
    for number in range(1, 6):
        do(table.gm, start_session, [])
        if number in (2, 4):
            do(table.gm, step, wound, "level", 1)
        do(table.gm, end_session, "")

    def listed(timeline):
        return [(each.session.number, len(each.things)) for each in timeline.groups]

    whole = get(table.jo, "timeline", table.vera.key).context["timeline"]
    assert [each.label for each in whole.columns] == ["1", "2", "3", "4", "5"]
    assert listed(whole) == [(5, 0), (4, 1), (3, 0), (2, 1), (1, 0)]

    monkeypatch.setattr("characters.sheets.timeline.PAGE", 1)
    first = get(table.jo, "timeline", table.vera.key).context["timeline"]
    second = get(table.jo, "timeline", table.vera.key, before=first.older).context["timeline"]
    assert listed(first) + listed(second) == listed(whole)
