"""The papers that carry a clue."""

from itertools import combinations
from random import Random

import pytest

from campaign.texts.pictures.drawings import check_drawing
from missions.writer.drawing.handouts import draw_handout
from tests.support.drawings import lettering, overlap

FORMS = ("telegram", "ledger", "list", "letter", "screen")
WORDS = ("a", "of", "the", "Oda", "14.50", "lunch", "Brandt’s", "funicular", "<b>", "&amp;", "東京")
PHONE = 360  # pixels


def some_rows(chance):
    """Every word ends in a mark, which tells it from what is printed on the form."""

    def cell():
        return " ".join(f"{e}~" for e in chance.choices(WORDS, k=chance.choice((0, 1, 1, 3, 9))))

    return [[cell() for _ in range(chance.randint(1, 3))] for _ in range(chance.randint(4, 8))]


@pytest.mark.parametrize("form", FORMS)
def test_every_word_is_there_as_text_and_large_enough_for_a_phone(form):
    for seed in range(60):
        rows = some_rows(Random(seed))
        svg = draw_handout(form, "Sundries", rows)
        width, _ = check_drawing(svg.encode())
        lines = [each for each in lettering(svg) if "~" in each[0]]
        written = " ".join(text for text, _, _ in lines).replace("~,", "~")
        assert written.upper().split() == " ".join(map(" ".join, rows)).upper().split(), seed
        assert min(size for _, size, _ in lines) * PHONE / width > 13
        assert max(box[2] for _, _, box in lines) < width - 20, seed


@pytest.mark.parametrize("form", ["ledger", "list", "screen"])
def test_no_line_of_a_table_runs_into_another_or_off_the_paper(form):
    for seed in range(60):
        svg = draw_handout(
            form, "A heading that needs two lines of its own", some_rows(Random(seed))
        )
        boxes = [box for _, _, box in lettering(svg)]
        assert not any(overlap(*each) for each in combinations(boxes, 2)), seed
        assert max(box[3] for box in boxes) < check_drawing(svg.encode())[1] - 20, seed


def test_a_ledgers_sums_line_up_on_the_right():
    rows = [["1", "Ink", "2.10"], ["2", "Bribes", "1,250.00"], ["Carried forward", "1,252.10"]]
    sums = [box for text, _, box in lettering(draw_handout("ledger", "", rows)) if "." in text]
    assert [box[2] for box in sums] == [pytest.approx(572, abs=1)] * 3


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "text",
    ["", "W" * 5000, "& " * 5000, "e\u0301\u0301\u0301" * 999, "\0\x08\ud800\uffff]]><!--<?"],
    ids=["empty", "one word", "many words", "accents", "controls"],
)
def test_any_text_gives_a_drawing_that_can_be_stored(form, text):
    svg = draw_handout(form, text, [[text] * 3] * 8)
    width, _ = check_drawing(svg.encode())
    assert all(box[2] < width for _, _, box in lettering(svg))


@pytest.mark.parametrize(
    ("last", "signed"),
    [("Oda Brill", True), ("O. B.", True), ("Cancel the milk.", False), ("PS Burn this", False)],
)
def test_only_a_name_is_written_as_a_letters_signature(last, signed):
    *_, (_, usual, _), (text, size, _) = lettering(draw_handout("letter", "", [["Sir,"], [last]]))
    assert (text, size > usual) == (last, signed)


def test_control_characters_are_dropped_and_the_rest_is_kept():
    svg = draw_handout("list", "Guests", [["O\0da\n\u202eBrill </text>"], ["می\u200cخواهم"]])
    assert [text for text, _, _ in lettering(svg)][1:] == ["Oda Brill </text>", "می\u200cخواهم"]
