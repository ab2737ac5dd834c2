import os
import signal
from contextlib import ExitStack

import pytest

from tests.support.environment import find_webkit
from tests.support.processes import Process, free_port, wait_for
from tests.webkit.iphone import IPhone, is_listening


@pytest.fixture(scope="session")
def webkit_programs():
    return find_webkit() or pytest.skip("WebKitWebDriver, MiniBrowser or Xvfb is not installed")


@pytest.fixture
def iphone(webkit_programs, tmp_path):
    """WebKit at a phone's width, on a display of its own."""
    xvfb, driver, browser = webkit_programs
    with ExitStack() as running:

        def start(*command, **options):
            process = Process(command, **options)
            running.callback(process.wait)
            running.callback(process.send, signal.SIGTERM)
            return process

        # Xvfb picks a free display, and prints its number once it is ready.
        screen = start(xvfb, "-displayfd", "1", "-screen", "0", "1024x900x24", "-nolisten", "tcp")
        number = wait_for(
            lambda: next(filter(str.isdecimal, screen.output.split("\n")), ""), "Xvfb"
        )
        # With its usual padding, the browser's toolbar keeps the window wider than a phone.
        (tmp_path / "gtk-3.0").mkdir()
        (tmp_path / "gtk-3.0" / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
        environment = os.environ | {
            "DISPLAY": f":{number}",
            "GDK_BACKEND": "x11",
            "HOME": str(tmp_path),
            "XDG_CONFIG_HOME": str(tmp_path),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
        }
        port = free_port()
        start(driver, f"--port={port}", env=environment)
        wait_for(lambda: is_listening(port), "WebKitWebDriver")
        phone = IPhone(f"http://127.0.0.1:{port}", browser)
        running.callback(phone.driver.quit)
        phone.resize()
        yield phone
