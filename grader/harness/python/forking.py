"""Lets the sandbox fork this process for each session. See sandbox/fork_server.hpp."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module


def start(libraries: Sequence[str]) -> None:
    """Imports the libraries, then lets the sandbox fork. A fork returns from this call too."""
    fork_point = os.environ.pop("GRADER_FORK_POINT", None)
    reseed = _import_all(libraries)
    fork = _load(fork_point) if fork_point else None
    # Without freeze(), a collection in a fork would write to every object and copy every page.
    gc.collect()
    gc.freeze()
    if fork:
        fork()
        for seed in reseed:
            seed()


def _import_all(libraries: Sequence[str]) -> list[Callable[[], None]]:
    """Returns functions that reseed the global random generators that no library has seeded."""
    if not libraries:
        return []
    random = import_module("random")
    unseeded = random.getstate()
    for library in libraries:
        import_module(library)
    reseed = [random.seed] if random.getstate() == unseeded else []
    if numpy := sys.modules.get("numpy.random"):
        bits = getattr(numpy.random.__self__, "_bit_generator", None)
        if getattr(bits, "_seed_seq", None) is not None:  # seed() clears this.
            reseed.append(numpy.seed)
    return reseed


def _load(library: str) -> Callable[[], object]:
    known = set(sys.modules)
    fork: Callable[[], object] = import_module("ctypes").PyDLL(library).grader_fork_point
    for name in set(sys.modules) - known:
        del sys.modules[name]
    return fork
