"""Describes the interpreter that runs it, as KEY=value lines. The arguments are library names.

It runs outside the sandbox, and before any student's code.
"""

import os
import site
import sys
from collections.abc import Iterator
from importlib.util import find_spec

SHARED_DATA = ["/usr/lib/locale", "/usr/share/zoneinfo", "/usr/share/fonts", "/etc/mime.types"]


def readable() -> Iterator[str]:
    yield from sys.path
    yield from SHARED_DATA
    yield os.path.join(sys.prefix, "pyvenv.cfg")
    if sys.base_prefix != "/usr":  # It brings its own shared libraries.
        yield os.path.join(sys.base_prefix, "lib")
    if "sitecustomize" in sys.modules:  # Debian's is a link to /etc.
        yield sys.modules["sitecustomize"].__file__ or ""


def main() -> None:
    if sys.implementation.name != "cpython" or sys.hexversion < 0x030A0000:
        sys.exit(1)
    if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
        del sys.path[0]
    print(f"executable={sys.executable}")
    print(f"version=Python {sys.version.split()[0]}")
    for path in filter(os.path.exists, readable()):
        print(f"readable={path}")
    if site.USER_SITE in sys.path:
        print(f"user_site={site.USER_SITE}")
    for library in sys.argv[1:]:
        if find_spec(library) is None:
            print(f"missing={library}")


if __name__ == "__main__":
    main()
