"""What a phone does beyond the page: the home screen, and staying awake."""

from playwright.sync_api import expect

from tests.browser.viewers import PHONE

# Chromium's own locks, counted where the test can see them.
COUNT_LOCKS = """
const request = navigator.wakeLock.request.bind(navigator.wakeLock);
const count = (by) => (document.body.dataset.locks = Number(document.body.dataset.locks ?? 0) + by);
navigator.wakeLock.request = async (sort) => {
  const lock = await request(sort);
  count(1);
  lock.onrelease = () => count(-1);
  return lock;
};
"""


def test_chromium_reads_the_manifest_and_finds_its_icons(jo):
    found = jo.page.context.new_cdp_session(jo.page).send("Page.getAppManifest")
    assert found["errors"] == []
    icons = [jo.page.request.get(each["url"]) for each in found["manifest"]["icons"]]
    assert {each.headers["content-type"] for each in icons} == {"image/png"}
    jo.open(found["manifest"]["startUrl"])
    jo.sees("The Vltava Desk")


def test_the_screen_stays_awake_for_as_long_as_a_fight(viewer, demo, gm):
    jo = viewer(PHONE)
    jo.page.add_init_script(f"if (navigator.wakeLock) {{ {COUNT_LOCKS} }}")
    jo.page.context.grant_permissions(["screen-wake-lock"])
    body = jo.take_seat(demo.player).page.locator("body")
    expect(body).to_have_attribute("data-locks", "1")
    gm.taps_to("End fight", "End it")
    expect(body).to_have_attribute("data-locks", "0")
