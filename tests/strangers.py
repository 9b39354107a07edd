"""For tests in which the grader runs as someone who has neither our rights nor our checkout."""

import contextlib
import ctypes
import os
import struct
import tempfile
from pathlib import Path

NOBODY = 65534
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
NO_NEW_PRIVILEGES = 38


@contextlib.contextmanager
def open_folder():
    """Unlike pytest's, another user can reach it."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


def become_stranger(folder):
    """Gives up root, and through Landlock every file but the system's and those in `folder`."""
    if os.geteuid() == 0:
        os.setgroups([])
        os.setgid(NOBODY)
        os.setuid(NOBODY)
    libc = ctypes.CDLL(None)
    can_allow_moves = libc.syscall(CREATE_RULESET, None, 0, 1) >= 2
    rights = 0b1101 | can_allow_moves << 13  # To run, read and list.
    ruleset = libc.syscall(CREATE_RULESET, struct.pack("Q", rights), 8, 0)
    above_checkout = Path(__file__).resolve().parents
    in_var = [each for each in Path("/var").iterdir()
              if each.is_dir() and each not in above_checkout]
    for path in ("/usr", "/etc", "/dev", "/proc", "/sys", *in_var, folder):
        rule = struct.pack("=Qi", rights, os.open(path, os.O_PATH))
        assert libc.syscall(ADD_RULE, ruleset, 1, rule, 0) == 0
    libc.prctl(NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    assert libc.syscall(RESTRICT_SELF, ruleset, 0) == 0
