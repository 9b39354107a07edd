"""Headless Chromium, driven over its DevTools pipe, for pages in local files."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--disable-features=BackForwardCache", "--remote-debugging-pipe"]
PATIENCE = 120
KEY_CODES = {"Tab": 9, "Enter": 13}


def find_browser():
    for program in filter(None, map(shutil.which, ("chromium", "google-chrome"))):
        if not program.startswith("/snap/"):
            return program
    if "ubuntu" in Path("/etc/os-release").read_text():
        pytest.skip("Ubuntu's Chromium is a snap, which cannot read the pages; use google-chrome")
    pytest.fail("chromium is not on PATH")


class Browser:
    """One tab. `problems` and `requests` are those of the page that was opened last."""

    def __init__(self):
        program = find_browser()
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        # Chromium's own sandbox refuses to start as root.
        flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
        # It reads commands from descriptor 3, and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program, *flags,
             f"--user-data-dir={self.profile.name}", "about:blank"],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread = b""
        self.last_id = 0
        self.events = []
        self.session = {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")
        self.resize(1280, 900)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.stdin.close()  # It quits when its pipe closes.
        try:
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "chromium hangs"
            more = os.read(self.process.stdout.fileno(), 1 << 20)
            assert more, "chromium has ended"
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        return json.loads(message)

    def call(self, method, **params):
        self.last_id += 1
        command = {"id": self.last_id, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.last_id:
            self.events.append(message)
        assert "error" not in message, message
        return message["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def wait_for_load(self):
        while not self.seen("Page.loadEventFired"):
            self.events.append(self.receive())

    def open(self, page):
        """A file, or the address of a server that the test started."""
        self.events = []
        self.call("Page.navigate", url=page if isinstance(page, str) else page.resolve().as_uri())
        self.wait_for_load()
        return self

    @property
    def problems(self):
        """Exceptions, and all that the browser complained of, such as a breach of the policy."""
        return self.seen("Runtime.exceptionThrown") + self.seen("Log.entryAdded")

    @property
    def requests(self):
        return [each["request"]["url"] for each in self.seen("Network.requestWillBeSent")]

    def evaluate(self, script):
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def each(self, selector, script):
        """The value of `script` for each element `e` that matches."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(e => {script})")

    def texts(self, selector):
        return [text.strip() for text in self.each(selector, "e.textContent")]

    def click(self, selector):
        """With the mouse, so it fails on what is hidden or covered."""
        x, y = self.evaluate(f"""{{
            const e = document.querySelector({json.dumps(selector)});
            e.scrollIntoView({{block: "center", inline: "center"}});
            const box = e.getClientRects()[0];
            [box.x + box.width / 2, box.y + box.height / 2]; }}""")
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def follow(self, selector):
        self.events = []
        self.click(selector)
        self.wait_for_load()

    def back(self):
        self.events = []
        self.evaluate("history.back()")
        self.wait_for_load()

    def press(self, key):
        for kind in "keyDown", "keyUp":
            self.call("Input.dispatchKeyEvent", type=kind, key=key,
                      windowsVirtualKeyCode=KEY_CODES.get(key, 0), text="\r" * (key == "Enter"))

    def type(self, selector, text):
        """In place of what the field holds."""
        self.each(selector, "(e.focus(), e.select())")
        self.call("Input.insertText", text=text)

    def resize(self, width, height):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)

    def screenshot(self):
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])

    def pdf(self):
        """On A4."""
        printed = self.call("Page.printToPDF", paperWidth=8.27, paperHeight=11.69)
        return base64.b64decode(printed["data"])


@pytest.fixture(scope="module", name="browser")
def browser_fixture():
    with Browser() as started:
        yield started
