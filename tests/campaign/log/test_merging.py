import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaign.log.values.merging import Merged, merge, only_adds

BASE = "Rusk drinks at the Slavia. He owes us a favour."


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "merged"),
    [
        (BASE, f"{BASE} He limps.", f"{BASE} He lies.", f"{BASE} He lies. He limps."),
        (BASE, f"Careful. {BASE}", f"{BASE} He lies.", f"Careful. {BASE} He lies."),
        (
            BASE,
            BASE.replace("Slavia", "Louvre"),
            BASE.replace("favour", "fortune"),
            "Rusk drinks at the Louvre. He owes us a fortune.",
        ),
        (BASE, "He owes us a favour.", f"{BASE} He lies.", "He owes us a favour. He lies."),
        ("", "Jo’s.", "The GM’s.", "The GM’s. Jo’s."),
        ("李 Élodie\n", "李 Élodie\nЖуков\n", "🕶 李 Élodie\n", "🕶 李 Élodie\nЖуков\n"),
        # Typing goes on in the middle of a word, after their sentence was merged in before it.
        ("Go. He li", "Go. He limps.", "Go. He lies. He li", "Go. He lies. He limps."),
        # The same typing, saved earlier from another tab.
        (BASE, f"{BASE} He limps badly.", f"{BASE} He limps", f"{BASE} He limps badly."),
    ],
)
def test_edits_that_do_not_overlap_are_merged(base, mine, theirs, merged):
    assert merge(base, mine, theirs) == Merged(merged, merged, merged)


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        (BASE.replace("Slavia", "Louvre"), BASE.replace("Slavia", "Arco"), "the Arco Louvre. He"),
        ("", BASE.replace("Slavia", "Arco"), "at the Arco. He owes"),
        (BASE.replace("owes us", "owes us all"), "Rusk drinks at the Slavia.", "us all a"),
    ],
)
def test_an_overlap_is_reported_and_both_wordings_are_kept(mine, theirs, both):
    merged = merge(BASE, mine, theirs)
    assert not merged.clean
    assert both in merged.text


def test_choosing_a_side_keeps_the_others_edits_elsewhere():
    mine, theirs = f"Careful. {BASE}".replace(" us", " Jo"), f"{BASE} Ask.".replace("s us", "s Tom")
    merged = merge(BASE, mine, theirs)
    assert merged.mine == "Careful. Rusk drinks at the Slavia. He owes Jo a favour. Ask."
    assert merged.theirs == "Careful. Rusk drinks at the Slavia. He owes Tom a favour. Ask."


@given(st.data())
def test_no_word_that_either_wrote_is_ever_lost(data):
    base = [f"base{n}" for n in range(data.draw(st.integers(0, 12)))]

    def edited(name):
        words = list(base)
        for n in range(data.draw(st.integers(0, 3))):
            at = data.draw(st.integers(0, len(words)))
            words[at : at + data.draw(st.integers(0, 2))] = [f"{name}{n}"] * data.draw(
                st.booleans()
            )
        return words

    mine, theirs = edited("mine"), edited("theirs")
    merged = merge(*("".join(f"{word} " for word in each) for each in (base, mine, theirs)))
    wanted = {*mine, *theirs} - {*base} | {*mine} & {*theirs}
    assert wanted <= set(merged.text.split())
    assert not merged.clean or sorted(wanted) == sorted(merged.text.split())


def test_typing_on_is_told_from_deleting():
    assert only_adds("He li", "Careful. He limps.")
    assert not only_adds("He limps.", "He lies.")
