"""Prints the versions of the libraries that its arguments name, one to a line.

Like probe.py, this script runs outside the sandbox, and imports none of the libraries.
"""

import hashlib
import os
import re
import sys
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path


def library_versions(libraries: list[str]) -> set[str]:
    """Includes the libraries' dependencies. A library with no version gets a digest instead."""
    versions = set()
    pending: list[metadata.Distribution] = []
    for spec in filter(None, map(find_spec, libraries)):
        places = [Path(each) for each in spec.submodule_search_locations or [spec.origin or ""]]
        if not spec.has_location and not spec.submodule_search_locations:
            continue  # It is built into the interpreter.
        beside = metadata.distributions(path=[str(place.parent) for place in places])
        owners = [each for each in beside if provides(each, spec.name)]
        pending += owners
        if not owners:
            versions.add(f"{spec.name} {digest(places)}")
    while pending:
        package = pending.pop()
        version = f"{package.metadata['Name']} {package.version}"
        for requirement in [] if version in versions else package.requires or []:
            if "extra" not in requirement.partition(";")[2]:
                name = re.split(r"[^\w.-]", requirement)[0]
                pending += list(metadata.distributions(name=name))[:1]
        versions.add(version)
    return versions


def provides(package: metadata.Distribution, module: str) -> bool:
    if listed := package.read_text("top_level.txt"):
        return module in listed.split()
    if record := package.read_text("RECORD"):
        return re.search(rf"^{re.escape(module)}[./]", record, re.MULTILINE) is not None
    return str(package.metadata["Name"]).lower().replace("-", "_") == module.lower()


def digest(places: list[Path]) -> str:
    total = hashlib.sha256()
    for place in places:
        for file in [place, *sorted(place.rglob("*"))]:
            if file.is_file() and "__pycache__" not in file.parts and os.access(file, os.R_OK):
                total.update(os.fsencode(file.relative_to(place)) + b"\0" + file.read_bytes())
    return total.hexdigest()[:12]


if __name__ == "__main__":
    if sys.path[0] == os.path.dirname(os.path.realpath(__file__)):
        del sys.path[0]
    print("\n".join(sorted(library_versions(sys.argv[1:]))))
