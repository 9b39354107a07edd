"""`check --watch` runs again however a file is saved, and stops cleanly."""

import os
import pty
import signal
import subprocess

import pytest
from conftest import BINARY, write
from processes import eventually, processes_of


class Watch:
    """The command, running in a pack, with its output in a file that is in the pack too."""

    def __init__(self, grader, *options, stdout=None):
        self.pack = grader.folder / "pack"
        self.temporary = grader.folder / "tmp"
        self.temporary.mkdir()
        self.log = self.pack / "log.txt"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [BINARY, "check", "--watch", *options], cwd=self.pack, stdout=stdout or log,
                stderr=log, env={**grader.env, "TMPDIR": str(self.temporary), "TERM": "xterm"},
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))

    def runs(self):
        return self.log.read_text().split("Ctrl-C")[:-1]

    def ends_with(self, text):
        return eventually(lambda: text in "".join(self.runs()[-1:]))


@pytest.fixture
def start(grader):
    grader.run("pack", grader.assignment(">>> f()\n1\n", limits={"cpu_seconds": 30}), "-o", "pack",
               "--language", "python")
    started = []
    yield lambda *options, **more: started.append(Watch(grader, *options, **more)) or started[0]
    for watch in started:
        watch.process.kill()
        watch.process.wait()


def test_every_way_of_saving_is_noticed(start):
    watch = start()
    file = watch.pack / "m.py"
    assert watch.ends_with("not written yet")
    write(file, "def f(): return 'in place'")
    assert watch.ends_with("in place")
    write(watch.pack / ".m.py.tmp", "def f(): return 'renamed over'").rename(file)
    assert watch.ends_with("renamed over")
    file.rename(watch.pack / "m.py~")
    write(file, "def f(): return 'written anew'")
    assert watch.ends_with("written anew")
    write(watch.pack / "mine/helper.py", "def f(): return 'new folder'")
    write(file, "from mine.helper import f")
    assert watch.ends_with("new folder")
    write(watch.pack / "mine/helper.py", "def f(): return 1")
    assert watch.ends_with("1 of 1")
    assert "\x1b" not in watch.log.read_text()
    assert len(watch.runs()) <= 9  # Its own output, and the editor's files, set off nothing.


def test_it_outlives_bad_input(start):
    watch = start("m.py")
    assert watch.ends_with("not written yet")
    (watch.pack / "m.py").unlink()
    assert watch.ends_with("no such file")
    settings = (watch.pack / "assignment.json").read_text()
    write(watch.pack / "assignment.json", "{")
    assert watch.ends_with("assignment.json:1")
    write(watch.pack / "assignment.json", settings)
    write(watch.pack / "m.py", "def f(): return 1")
    assert watch.ends_with("1 of 1")


def test_a_terminal_is_cleared(start):
    screen, terminal = pty.openpty()
    start(stdout=terminal)
    os.close(terminal)
    assert os.read(screen, 100).startswith(b"\x1b[H\x1b[2J")
    os.close(screen)


def test_ctrl_c_leaves_nothing_running(grader, start):
    write(grader.folder / "pack/m.py", "def f():\n    open('began', 'w')\n    while True: pass")
    watch = start()
    assert eventually(lambda: any("began" in files for _, _, files in os.walk(watch.temporary)))
    assert processes_of(watch.temporary)
    watch.process.send_signal(signal.SIGINT)
    assert watch.process.wait() == -signal.SIGINT
    assert eventually(lambda: not processes_of(grader.folder) and not os.listdir(watch.temporary))
