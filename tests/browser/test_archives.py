from tests.archives.files import CAMPAIGN_V2, contents


def test_a_gm_uploads_a_campaign_downloads_it_and_deletes_it(embedded, page, tmp_path):
    page.goto(embedded.owner_link)
    page.locator("[name=username]").fill("Mother")
    for field in page.locator("[type=password]").all():
        field.fill("tinker tailor 1974")
    page.locator("button.primary").click()
    page.get_by_text("Import a campaign").click()
    page.wait_for_url("**/import/")

    chooser, large = page.get_by_label("Archive"), tmp_path / "large.json"
    with large.open("wb") as sparse:
        sparse.truncate(2_200_000_001)
    chooser.set_input_files(large)
    told, chosen = chooser.evaluate("input => [input.validationMessage, input.files.length]")
    assert ("at most 2,200 MB" in told, chosen) == (True, 0)

    chooser.set_input_files(CAMPAIGN_V2)
    page.get_by_text("Import it").click()
    page.get_by_text("More: chat").click()
    with page.expect_download() as download:
        page.get_by_text("Download the campaign").click()
    assert contents(download.value.path().read_bytes()) == contents(CAMPAIGN_V2.read_bytes())

    # The stream tells the page that its seat has gone before the front page has come.
    front = f"{embedded.urls[0]}/"
    page.route(front, lambda route: (page.wait_for_timeout(500), route.continue_()))
    page.get_by_text("Delete the campaign").click()
    page.locator("dialog [name=name]").fill("The Žižkov Desk")
    page.get_by_text("Delete for good").click()
    page.wait_for_url(front)
    assert "Žižkov" not in page.content()
