"""WebKitGTK, which has the iPhone's engine, driven by Selenium."""

import socket

from selenium import webdriver
from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.support.wait import WebDriverWait

WIDTH, HEIGHT = 360, 740
PATIENCE = 30  # seconds; only a failing test waits this long
# A live update may replace an element, or cover it, between finding and using it.
PASSING = (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class IPhone:
    def __init__(self, address, browser):
        options = webdriver.WebKitGTKOptions()
        options.binary_location = browser
        options.add_argument("--automation")
        direct = ClientConfig(address, proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=120)
        self.driver = webdriver.Remote(address, options=options, client_config=direct)
        self.run = self.driver.execute_script

    def resize(self):
        self.driver.set_window_size(WIDTH, HEIGHT)
        self.until(lambda: self.run("return innerWidth") == WIDTH, f"a window {WIDTH} px wide")

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.1, PASSING)
        return wait.until(lambda _: condition(), f"Gave up waiting for {what}.")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def tap(self, selector, words=""):
        def tapped():
            for each in self.all(selector):
                if each.is_displayed() and words in each.get_property("textContent"):
                    self.run("arguments[0].scrollIntoView({block: 'center'})", each)
                    each.click()
                    return True
            return False

        self.until(tapped, f"{selector} {words}")

    def sees(self, words, selector="main"):
        def text():
            return " ".join(self.find(selector).get_property("textContent").split())

        self.until(lambda: words in text(), f"“{words}” in {selector}")

    def take_seat(self, link):
        self.driver.get(link)
        self.tap("button", "Take the seat")
        self.find("html[data-link=live]")

    def overhang(self, selector="html"):
        """How many pixels an element scrolls sideways."""
        element = self.find(selector)
        return element.get_property("scrollWidth") - element.get_property("clientWidth")
