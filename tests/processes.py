"""For tests that watch or interrupt the grader while it runs."""

import contextlib
import glob
import os
import signal
import subprocess
import time
from pathlib import Path

from conftest import BINARY


def start(grader, *args):
    """Starts the grader, with its temporary files, and so its children, in the test's folder."""
    temporary = grader.folder / "tmp"
    temporary.mkdir(exist_ok=True)
    return subprocess.Popen(
        [BINARY, *map(str, args)], cwd=grader.folder, env={**grader.env, "TMPDIR": str(temporary)},
        stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
        # A shell's background job would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


def processes_of(folder):
    """The live processes whose program or working folder is in `folder`."""
    found = set()
    for link in [entry / name for entry in Path("/proc").glob("[0-9]*") for name in ("exe", "cwd")]:
        with contextlib.suppress(OSError):
            if Path(os.readlink(link)).is_relative_to(folder):
                found.add(int(link.parent.name))
    return sorted(found)


def waiting_files(folder):
    """The files called `waiting` in students' working folders, which come and go meanwhile."""
    return [folder / name for name in glob.glob("tmp/*/*/waiting", root_dir=folder)]


def eventually(condition):
    """Whether it comes true. The deadline only ends a test that has failed."""
    deadline = time.monotonic() + 120
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.02)
    return True
