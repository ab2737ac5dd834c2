"""A person at a real browser. Every tap is counted."""

import re

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
DOUBLE_TAP = 320  # ms; the same request sooner than this is taken for a slip of the finger


class Viewer:
    def __init__(self, context):
        self.taps = 0
        self.errors = []
        self._last = None
        self._new_tab(context)

    def _new_tab(self, context):
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._watch_console)
        self.page.on("dialog", lambda question: question.accept())
        self.dialog = self.page.locator("#dialog[open]")
        self.questions = self.page.locator("#questions")
        self.fight = self.page.locator("#fight")
        self.panel = self.page.locator("#look")
        self.last_roll = self.page.locator(".last-roll")
        self.vitals = self.page.locator(".vitals")
        self.log = self.page.locator("#log")
        self.main = self.page.locator("main")
        self.tray = self.page.locator("#tray")

    def close_tab(self):
        """And go on in a blank one."""
        self.page.close()
        self._new_tab(self.page.context)

    def _watch_console(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def tap(self, name, within=None):
        """Tap the first visible control whose name starts so: in the dialog, if one is open."""
        self.settle()
        scope = within or (self.dialog if self.dialog.count() else self.page)
        start = name if isinstance(name, re.Pattern) else re.compile(rf"^\W*{re.escape(name)}")
        controls = scope.locator("summary").filter(has_text=start)
        for role in ("button", "link", "radio", "checkbox"):
            controls = controls.or_(scope.get_by_role(role, name=start))
        if name == self._last:
            self.page.wait_for_timeout(DOUBLE_TAP)
        controls.filter(visible=True).first.click()
        self.taps, self._last = self.taps + 1, name
        self.settle()

    def taps_to(self, *names, within=None):
        """Tap each in turn, the first of them `within` a part of the page. Returns the count."""
        before = self.taps
        for name in names:
            self.tap(name, within)
            within = None
        return self.taps - before

    def type(self, label, text):
        scope = self.dialog if self.dialog.count() else self.page
        scope.get_by_label(re.compile(rf"^\W*(GM only\s+)?{re.escape(label)}")).first.fill(text)

    def answer(self, text):
        """Answer the first open question, with real dice or by tapping an option."""
        if text[0].isdigit() and not self.questions.locator("[name=option]").count():
            self.questions.locator("[name=faces]").first.fill(text)
            text = "Roll"
        self.tap(text, self.questions)

    def with_real_dice(self, faces, button):
        self.tap("More")
        self.type("Real dice?", faces)
        self.tap(button)

    def open_points(self):
        """Opens the drop-down of a sheet's points, unless it is open."""
        points = self.vitals.locator("[id^=points]")
        if points.get_attribute("open") is None:
            points.locator("summary").click()
            self.taps += 1
        return self

    def has(self, points):
        """On the sheet, whether or not the drop-down is open."""
        expect(self.vitals.locator(".pools")).to_contain_text(points)

    def open_notes(self):
        """As a player."""
        self.taps_to("Files", "My notes")

    def row(self, name):
        return self.page.locator(".member").filter(has=self.page.get_by_text(name, exact=True))

    def entry(self, text):
        return self.log.locator(".card").filter(has_text=text).first

    def sees(self, text, within=None):
        expect(within or self.main).to_contain_text(text, ignore_case=True, use_inner_text=True)

    def settle(self):
        expect(self.page.locator(".htmx-request, html[data-save=saving]")).to_have_count(0)
        self.page.wait_for_load_state()

    def wait_until_live(self):
        expect(self.page.locator("html")).to_have_attribute("data-link", "live")

    def open(self, address):
        self.page.goto(address)
        return self

    def take_seat(self, link):
        self.open(link).tap("Take the seat")
        self.wait_until_live()
        return self
