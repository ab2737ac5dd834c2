"""What can be wrong with the look of a page, or of the dialog that is open on it."""

from axe_playwright_python.sync_playwright import Axe

AXE = Axe().axe_script

# Links within a sentence are exempt, as in WCAG; a tick box is hit by its label.
SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, summary, input, select")]
  .filter((each) => each.checkVisibility() && !each.disabled)
  .filter((each) => getComputedStyle(each).display !== "inline")
  .map((each) => [each, (each.closest(".tick") ?? each).getBoundingClientRect()])
  .filter(([, box]) => Math.min(box.width, box.height) < 43.5)
  .map(([each]) => each.ariaLabel ?? each.innerText)"""
# A phone widens its window to fit a page, so the screen's width is passed in.
SIDEWAYS = """(width) => [document.documentElement, document.querySelector("dialog")]
  .some((each) => each.scrollWidth > Math.min(width, each.clientWidth))"""
RUN_AXE = "async (options) => (await axe.run(options)).violations"


def faults_of(viewer, phone):
    return misfits(viewer.page, phone) + violations(viewer.page)


def misfits(page, phone):
    small = [f"too small: {name}" for name in page.evaluate(SMALL_TARGETS)] if phone else []
    return small + ["scrolls sideways"] * page.evaluate(SIDEWAYS, page.viewport_size["width"])


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    faults = []
    for theme in ("light", "dark"):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        only = {} if theme == "light" else {"runOnly": ["color-contrast"]}
        found = page.evaluate(RUN_AXE, {"resultTypes": ["violations"]} | only)
        faults += [
            f"{theme}: {violation['id']} at {violation['nodes'][0]['target']}"
            for violation in found
        ]
    return faults
