import re

import pytest

from campaign.texts.markdown import plain, render
from campaign.texts.passages import black_out, highlight

BAR = '<span class="blacked-out" role="img" aria-label="Blacked out"></span>'


def html_of(text, **options):
    return render(text, lambda name: "/rusk" * (name == "Rusk"), **options).replace("\n", "")


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("<script>x</script>", "<p>&lt;script&gt;x&lt;/script&gt;</p>"),
        ("```<b>\n<i>\n```", "<pre><code>&lt;i&gt;</code></pre>"),
        ("[a](javascript:x)", "<p>[a](javascript:x)</p>"),
        ("![a](https://a.test)", '<p>!<a href="https://a.test" rel="noreferrer">a</a></p>'),
        ("# **[[Rusk|<i>]]**", '<h3><strong><a href="/rusk">&lt;i&gt;</a></strong></h3>'),
        ("[[<b>]]", '<p><span class="unfiled">&lt;b&gt;</span></p>'),
        ("`[[Rusk]]`", "<p><code>[[Rusk]]</code></p>"),
    ],
)
def test_markdown_is_safe(text, html):
    assert html_of(text) == html


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("one\ntwo", "<p>one<br />two</p>"),
        ("Kit:\n- rope", "<p>Kit:</p><ul><li>rope</li></ul>"),
        ("#1 priority, 5 * 3*", "<p>#1 priority, 5 * 3*</p>"),
        ("3d6*10 or 2d6*5, *2*", "<p>3d6*10 or 2d6*5, <em>2</em></p>"),
        ("    Dear **Sir**", "<p>Dear <strong>Sir</strong></p>"),
        ("1. hall\n12. vault", '<ol><li>hall</li><li value="12">vault</li></ol>'),
    ],
)
def test_text_written_without_markdown_in_mind_reads_as_it_was_meant(text, html):
    assert html_of(text) == html


def test_a_line_of_the_log_has_no_blocks():
    assert html_of("+ 2 for **cover**", inline=True) == "+ 2 for <strong>cover</strong>"


def test_plain_words_keep_their_lines_and_lose_their_markup():
    text = "# Plan\nSee [[Rusk]] & **run**.\nNow.\n\n- one\n- two\n\n3. three"
    assert plain(text) == "Plan\n\nSee Rusk & run.\nNow.\n\n- one\n- two\n\n3. three"


@pytest.mark.parametrize(
    "text", ["[[Mole|him]]", "`[[Mole|him]]`", "```\n[[Mole|him]]", "[[Mole|||him||]]"]
)
def test_the_name_behind_an_alias_never_shows(text):
    text = black_out(text, ())
    assert "Mole" not in html_of(text) + plain(text)


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**a ||b** c\n\n- d|| e", f"<p>**a {BAR} e</p>"),
        ("`||b||`", f"<p><code>{BAR}</code></p>"),
        ("[[||Rusk||]]", f'<p><span class="unfiled">{BAR}</span></p>'),
        (
            '[a](https://a.test "||b||")',
            '<p><a href="https://a.test" title="██████" rel="noreferrer">a</a></p>',
        ),
    ],
)
def test_a_bar_hides_a_passage_wherever_it_lies(text, html):
    assert html_of(black_out(text, ())) == html


def test_the_gm_sees_passages_highlighted_in_the_layout_that_a_cleared_reader_gets():
    text = "a ||_b_\n\nc|| d\n\n||- [[Rusk]]\n- e||\n\nf"
    html = html_of(highlight(text))

    assert re.findall("<mark>(.*?)</mark>", html) == ["b", "c", "Rusk", "e"]
    assert re.sub("</?mark>", "", html) == html_of(text.replace("||", ""))
