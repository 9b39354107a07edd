"""Headless Firefox, driven over its Marionette port on loopback, for pages in local files."""

import base64
import json
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from browser import PATIENCE

# It chooses a free port, and can reach no other machine.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0,
               "network.captive-portal-service.enabled": False,
               "network.connectivity-service.enabled": False}


class Firefox:
    def __enter__(self):
        program = shutil.which("firefox-esr") or pytest.skip("firefox-esr is not on PATH")
        self.home = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        profile = Path(self.home.name)
        (profile / "user.js").write_text("".join(
            f"user_pref({json.dumps(key)}, {json.dumps(value)});\n"
            for key, value in PREFERENCES.items()))
        self.process = subprocess.Popen(
            [program, "--headless", "--marionette", "--no-remote", "--profile", profile],
            env={"HOME": self.home.name, "PATH": "/usr/bin:/bin"},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            self.connect(profile / "MarionetteActivePort")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(PATIENCE)
        self.home.cleanup()

    def connect(self, port):
        deadline = time.monotonic() + PATIENCE
        while not (port.exists() and port.read_text()):
            assert self.process.poll() is None and time.monotonic() < deadline, "no firefox"
            time.sleep(0.1)
        address = "127.0.0.1", int(port.read_text())
        self.stream = socket.create_connection(address, PATIENCE).makefile("rwb")
        self.receive()
        self.call("NewSession")

    def receive(self):
        length = b"".join(iter(lambda: self.stream.read(1).strip(b":"), b""))
        return json.loads(self.stream.read(int(length)))

    def call(self, command, **params):
        packet = json.dumps([0, 1, f"WebDriver:{command}", params]).encode()
        self.stream.write(b"%d:%s" % (len(packet), packet))
        self.stream.flush()
        *_, error, result = self.receive()
        assert error is None, error
        return result.get("value")

    def open(self, file, fragment=""):
        self.call("Navigate", url=file.resolve().as_uri() + fragment)
        return self

    def evaluate(self, expression):
        return self.call("ExecuteScript", script=f"return {expression}", args=[])

    def screenshot(self):
        return base64.b64decode(self.call("TakeScreenshot", full=False))
