"""Secret passages, on the GM's laptop, a player's phone and paper."""

from tests.browser.looks import faults_of
from tests.browser.test_print import printed

POST = "post to the east wing"


def test_a_passage_is_revealed_with_one_tap_and_stays_so_through_an_edit(gm, jo):
    gm.taps_to("Files", "Pavel")
    for each in (gm, jo.open(gm.page.url)):
        each.wait_until_live()
    jo.sees("Tuesday")
    assert "NIGHTJAR" not in jo.page.content()
    assert faults_of(gm, phone=False) + faults_of(jo, phone=True) == []

    assert gm.taps_to("To Jo") == 1
    jo.sees(POST)
    gm.sees("Revealed to Jo")
    gm.tap("Edit the dossier")
    box = gm.page.locator("#dossier-editor textarea").first
    box.fill(box.input_value().replace("one favour", "two favours"))
    jo.sees("two favours")
    jo.sees(POST)
    assert "pays him better" not in jo.page.content()


def test_a_handout_has_only_what_everyone_may_read(gm):
    gm.page.add_init_script("window.print = () => {}")
    gm.taps_to("Files", "Pavel")
    gm.wait_until_live()
    gm.taps_to("Menu", "Print a handout")
    assert "tuesday" in printed(gm)
    assert "nightjar" not in printed(gm)

    assert gm.taps_to("Reveal to everyone") == 1
    gm.sees("Revealed to everyone")
    gm.taps_to("Menu", "Print a handout")
    assert printed(gm).count(POST) == 1
    assert [each for each in ("pays him", "properties", "revealed") if each in printed(gm)] == []


def test_new_lines_within_a_secret_stay_within_it(gm):
    gm.taps_to("Files", "Pavel", "Edit the dossier")
    box = gm.page.locator("#dossier-editor textarea").first
    box.fill("> [!secret]\n> One.\n> Two.")
    for key in ("ArrowUp", "End", "Enter", "Enter", "Control+End", "Enter", "Enter", "A"):
        box.press(key)
    assert box.input_value() == "> [!secret]\n> One.\n> \n> \n> Two.\n\nA"
