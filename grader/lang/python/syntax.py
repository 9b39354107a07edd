"""Compiles FOLDER's FILEs without running them. Prints the first error's file, line and text."""

import sys
import warnings


def main(folder: str, *names: str) -> None:
    warnings.simplefilter("ignore")
    for name in names:
        with open(f"{folder}/{name}", "rb") as file:
            source = file.read()
        try:
            compile(source, name, "exec", dont_inherit=True)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            line = getattr(error, "lineno", None) or 0
            print(name, line, f"{type(error).__name__}: {getattr(error, 'msg', error)}", sep="\n")
            return


main(*sys.argv[1:])
