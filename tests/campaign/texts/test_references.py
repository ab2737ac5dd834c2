from campaign.texts.links import Lead
from campaign.texts.markdown import Hooks, plain, render


def html(text):
    return render(text, Hooks(Lead))


def test_a_reference_that_is_used_is_a_link_and_one_that_is_not_is_still_read():
    text = "See [the map][1].\n\n[1]: https://example.org/map\n[Source]: https://example.org/<b>"
    assert html(text) == (
        '<p>See <a href="https://example.org/map" rel="noreferrer">the map</a>.</p>\n'
        "<p>[Source]: https://example.org/&lt;b&gt;\n</p>\n"
    )
    assert plain(text) == "See the map.\n\n[Source]: https://example.org/<b>"


def test_many_uses_of_a_long_address_make_no_vast_page():
    text = "[a] " * 6_500 + "\n\n[a]: https://example.org/" + "x" * 26_000
    assert len(html(text)) < 15 * len(text)
