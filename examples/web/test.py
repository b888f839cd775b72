"""Types into the built page in headless Chromium: test.py FOLDER

The folder is named for how the module was linked. The test leaves screenshot.png in it.
CHROMIUM names the browser, if it is not on the PATH.
"""

import os
import shutil
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import Error, Page, expect, sync_playwright

# The variables that are registered when the page starts.
LINKED = {
    "lto": "cheats, gravity, hover, physics.steps, physics.stiffness, tint",
    "no-lto": "cheats, gravity, hover, physics.steps, tint",
    "no-constructors": "cheats",
}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def says(page: Page, line: str, reply: str) -> None:
    """Enters a line, and waits for the reply in an emptied log."""
    enter(page, "clear")
    expect(page.locator("#log")).to_be_empty()
    enter(page, line)
    expect(page.locator("#log")).to_contain_text(reply)


def enter(page: Page, line: str) -> None:
    page.fill("#line", line)
    page.press("#line", "Enter")


def reload_once_saved(page: Page, line: str) -> None:
    page.wait_for_function("line => localStorage['ball/config.cfg']?.includes(line)", arg=line)
    page.reload()
    expect(page.locator("#log")).to_contain_text("linked:")


def built_in_commands_work(page: Page) -> None:
    says(page, "gravity 20; gravity /= 4; print gravity * 25", "125")
    says(page, "gravity 500", "expected a value in the range")
    says(page, "help freeze", "freeze player.hp 100")
    enter(page, "freeze height 1.5; watch height")
    expect(page.locator("#watches")).to_contain_text("1.5")


def cheats_guard_their_variables(page: Page) -> None:
    says(page, "hover 1", "cheats")
    says(page, 'cheats 1; hover 1; when steps == 0 "print 6 * 7"', "42")
    says(page, "cheats 0; get hover", "false")


def timers_fire(page: Page) -> None:
    says(page, 'after 100ms "print 11 * 11"', "121")
    says(page, 'every 20ms "gravity += 1"; when gravity >= 9 "cancel all; print 12 * 12"', "144")


def settings_outlast_the_page(page: Page) -> None:
    enter(page, "gravity 3; physics.steps 13")
    reload_once_saved(page, 'physics.steps "13"')
    says(page, "wait 2; print steps * gravity", "39")
    says(page, "physics.steps 99", "1..=16")
    says(page, "why physics.steps", "config.cfg:2")

    enter(page, "gravity 4")
    reload_once_saved(page, 'gravity "4"')
    says(page, "wait 2; print steps * gravity", "52")


def main(folder: str) -> None:
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])
        page = browser.new_page(viewport={"width": 860, "height": 640})
        crashes: list[Error] = []
        page.on("pageerror", lambda error: crashes.append(error))
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        expect(page.locator("#log")).to_have_text(f"linked: {LINKED[os.path.basename(folder)]}")

        built_in_commands_work(page)
        cheats_guard_their_variables(page)
        timers_fire(page)
        settings_outlast_the_page(page)

        for line in ["list", "tint teal", "watch height {:.2}"]:
            enter(page, line)
        expect(page.locator("#watches")).to_contain_text("height")
        page.screenshot(path=f"{folder}/screenshot.png")
        assert not crashes, crashes
    print(f"{folder}: ok")


main(sys.argv[1])
