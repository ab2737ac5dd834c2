from django.templatetags.static import static

from campaign.site.assets import edition_of


def test_a_browser_may_keep_a_static_file_for_a_year(client):
    reply = client.get(static("js/main.js"))
    assert reply.headers["Cache-Control"] == "max-age=31536000, public"
    assert b"import" in reply.getvalue()


def test_changing_any_file_changes_the_edition(tmp_path):
    script = tmp_path / "js" / "main.js"
    script.parent.mkdir()
    script.write_text("one")
    first = edition_of(tmp_path)
    assert edition_of(tmp_path) == first
    script.write_text("two")
    assert edition_of(tmp_path) != first
