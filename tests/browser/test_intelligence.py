from urllib.parse import urljoin

from tests.browser.test_look import faults_of
from tests.browser.viewers import PHONE


def test_a_report_and_an_order_reach_a_phone_and_the_report_is_passed_on(viewer, demo, jo):
    gm = viewer(PHONE).take_seat(demo.gm)
    gm.open(urljoin(gm.page.url, "../reports/")).tap("New report")
    gm.type("Title", "The river road")
    gm.type("Report", "The bridge is watched by ||NIGHTJAR||.")
    gm.taps_to("Jo", "File the report")

    slips = jo.page.locator("#arrivals")
    jo.sees("received: The river road", slips)
    jo.tap("Gear")
    jo.tap("Report received", slips)
    jo.sees("The bridge is watched by")
    assert "NIGHTJAR" not in jo.page.content()
    assert "river road" not in slips.inner_text()
    assert faults_of(jo, phone=True) == []
    jo.taps_to("Pass on", "Tom", "Send a copy")
    gm.sees("from Jo", gm.page.locator(".who-knows > li").first)
    assert faults_of(gm, phone=True) == []

    gm.taps_to("Orders", "Jo", "Write to Jo")
    gm.type("Message", "Trust nobody.")
    gm.tap("Seal and send")
    jo.sees("Sealed envelope", slips)
    jo.tap("Sealed envelope", slips)
    assert "Trust nobody." not in jo.main.inner_text()
    jo.tap("Jo")
    jo.sees("Trust nobody.")
    assert faults_of(jo, phone=True) == []
