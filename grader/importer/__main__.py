"""Runs the importer as `python3 -I -B FOLDER ARGS`, wherever the folder is installed."""

import os
import sys

FOLDER = os.path.dirname(os.path.abspath(__file__))

if sys.version_info < (3, 11):
    sys.stderr.write(sys.executable + ": the importer needs Python 3.11 or later\n")
    sys.exit(4)

if sys.flags.hash_randomization:
    # A value computed at import may depend on the order of a set of strings, so on the hash seed.
    # Only the environment can set the seed, and -I ignores it. So restart with other isolation.
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
    command = [sys.executable, "-s", "-B", "-X", "utf8", FOLDER] + sys.argv[1:]
    os.execve(sys.executable, command, dict(environment, PYTHONHASHSEED="0"))

sys.path[0] = os.path.dirname(FOLDER)

from importer.cli import main  # noqa: E402

sys.exit(main(sys.argv[1:]))
