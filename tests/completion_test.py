"""Completion in real shells, and the man page, as the build leaves them in share/."""

import os
import pty
import re
import select
import shutil
import subprocess

import pytest
from conftest import BINARY, write

SHARE = BINARY.parent.parent / "share"
SHELLS = {
    "bash": (["bash", "--norc", "--noprofile", "-i"],
             f"source '{SHARE}/bash-completion/completions/grader'"),
    "zsh": (["zsh", "-f", "-i"],
            f"fpath=('{SHARE}/zsh/site-functions' $fpath); autoload compinit; compinit -uD"),
}
COMPLETIONS = [
    ("grader pa", "pack"),
    ("grader check --wa", "--watch"),
    ("grader check --json m.c", "m.cpp"),
    ("grader check --part me", "median"),
    ("grader pack --language py", "python"),
    ("grader pack --language=py", "--language=python"),
    ("grader pack -o x che", "checks/"),
    ("grader export results --to canv", "canvas"),
    ("grader completion z", "zsh"),
]


@pytest.fixture(scope="module")
def in_pack(shared_grader):
    """How to start a process in a pack, with the program on its PATH."""
    shared_grader.run("pack", shared_grader.assignment(">>> median([1])\n1\n"), "-o", "pack")
    write(shared_grader.folder / "pack/cheat.txt", "No folder, so no rival to checks/.")
    return {"cwd": shared_grader.folder / "pack",
            "env": {"PATH": f"{BINARY.parent}:{os.environ['PATH']}", "TERM": "dumb",
                    "HOME": str(shared_grader.folder)}}


def read_until(screen, pattern):
    text = ""
    while not (found := re.search(pattern, text)):
        assert select.select([screen], [], [], 120)[0], text
        text += os.read(screen, 4096).decode(errors="replace")
    return found


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes(in_pack, shell):
    if not shutil.which(shell):
        pytest.skip(f"no {shell}")
    command, set_up = SHELLS[shell]
    screen, terminal = pty.openpty()
    with subprocess.Popen(command, stdin=terminal, stdout=terminal, stderr=terminal,
                          start_new_session=True, **in_pack) as process:
        try:
            os.write(screen, f"{set_up}; set -o emacs; echo $((6 * 7))ready\n".encode())
            read_until(screen, "42ready")
            for typed, completed in COMPLETIONS:
                # Ctrl-A goes back, to make the line print itself.
                os.write(screen, f"{typed}\t\x01echo $((6 * 7)) \n".encode())
                last_word = read_until(screen, r"42 grader.* (\S+)\r\n")[1]
                assert last_word.rstrip("/") == completed.rstrip("/")
        finally:
            process.kill()
            os.close(screen)
            os.close(terminal)


@pytest.mark.skipif(not shutil.which("fish"), reason="no fish")
def test_fish_completes(in_pack):
    for typed, completed in COMPLETIONS:
        script = f"source '{SHARE}/fish/vendor_completions.d/grader.fish'; complete -C '{typed}'"
        done = subprocess.run(["fish", "-N", "-c", script], capture_output=True, text=True,
                              **in_pack)
        assert done.stdout.split()[0] == completed and not done.stderr


@pytest.mark.skipif(not shutil.which("groff"), reason="no groff")
def test_every_command_and_option_is_in_the_man_page_and_the_scripts(shared_grader):
    page = SHARE / "man/man1/grader.1"
    done = subprocess.run(["groff", "-k", "-man", "-ww", "-Tutf8", "-P-cbou", page],
                          capture_output=True, text=True, check=True)
    assert not done.stderr and max(map(len, done.stdout.split("\n"))) <= 80
    sections = dict(re.findall(r"^   grader (\w+)\n(.*?)Example:", done.stdout, re.M | re.S))
    listed = shared_grader.run("--help").stdout.partition("Commands:")[2].partition("\n\n")[0]
    assert list(sections) == re.findall(r"^  (\w+)", listed, re.M)
    script = shared_grader.run("completion", "bash").stdout
    for command, section in sections.items():
        usage = shared_grader.run(command, "--help").stdout
        options = set(re.findall(r"^  (?:-\w,)?(--[\w-]+)", usage, re.M))
        assert options - {"--help"} <= set(re.findall(r"--[\w-]+", section))
        assert options <= set(re.search(rf" {command}\) value=\((.*)\)", script)[1].split())
