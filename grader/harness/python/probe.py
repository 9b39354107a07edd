"""Describes the interpreter that runs it, as KEY=value lines. The arguments are library names.

It runs outside the sandbox, and before any student's code.
"""

import os
import site
import sys
from collections.abc import Iterator
from glob import glob
from importlib.util import find_spec

SHARED_DATA = ["/usr/lib/locale", "/usr/share/zoneinfo", "/usr/share/fonts", "/etc/mime.types"]


def readable() -> Iterator[str]:
    yield from sys.path
    yield from SHARED_DATA
    yield os.path.join(sys.prefix, "pyvenv.cfg")
    if sys.base_prefix != "/usr":  # This interpreter has its own shared libraries.
        yield os.path.join(sys.base_prefix, "lib")
    if "sitecustomize" in sys.modules:  # Debian's is a link to /etc.
        yield sys.modules["sitecustomize"].__file__ or ""


def extension_modules(libraries: list[str]) -> Iterator[str]:
    """Lists compiled modules. Outside the system's Python, their libraries may be anywhere."""
    folders = [path for path in sys.path if path.endswith("lib-dynload")]
    for spec in filter(None, map(find_spec, libraries)):
        folders += spec.submodule_search_locations or []
    for folder in folders:
        for name in glob("**/*.cpython-*.so", root_dir=folder, recursive=True):
            yield os.path.join(folder, name)


def main() -> None:
    if sys.implementation.name != "cpython" or sys.hexversion < 0x030A0000:
        sys.exit(1)
    if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
        del sys.path[0]
    print(f"executable={sys.executable}")
    print(f"version=Python {sys.version.split()[0]}")
    for path in filter(os.path.exists, readable()):
        print(f"readable={path}")
    if sys.base_prefix != "/usr":
        for path in extension_modules(sys.argv[1:]):
            print(f"extension={path}")
    if site.USER_SITE in sys.path:
        print(f"user_site={site.USER_SITE}")
    for library in sys.argv[1:]:
        if find_spec(library) is None:
            print(f"missing={library}")


if __name__ == "__main__":
    main()
