"""Archives as an LMS or a student makes them, and a small exam to hand them in to.

A tree is a dict of paths to their text or bytes. Everyone named in these tests is invented.
"""

import ctypes
import ctypes.util
import io
import json
import struct
import tarfile
import tempfile
import zipfile
import zlib

from conftest import Results, write

EXAMPLES = """
>>> from ex1 import greet
>>> greet('Ada')
'Adéu, Ada'
>>> from ex2 import twice
>>> twice(4)
8
"""
GREET = '#include <string>\nstd::string greet(std::string who) { return "Adéu, " + who; }\n'
WRONG = GREET.replace("Adéu", "Hola")
TWICE = "int twice(int n) { return 2 * n; }\n"
GREET_PY = "def greet(who):\n    return 'Adéu, ' + who\n"
BOTH = {"ex1.cpp": GREET, "ex2.cpp": TWICE}


def make_exam(grader, given=None):
    """Two exercises of one point each."""
    exam = grader.folder / "exam"
    grader.run("import", write(grader.folder / "tests.txt", EXAMPLES), "-o", exam)
    unpacked(exam / "given", given or {})
    return exam


def grade(grader, submissions, *options, output="results", **keywords):
    done = grader.run("grade", "exam", submissions, "-o", output, *options, **keywords)
    results = Results(grader.folder / output)
    results.warnings = done.stderr
    return results


def marks(results):
    """Each student's score, or their status if they have none."""
    return {id: student["status"] if student["score"] is None else student["score"]
            for id, student in results.students.items()}


def told(results, student):
    """All that the record says."""
    return json.dumps(results.record(student), ensure_ascii=False)


def rescues(results, student):
    return [note for exercise in results.record(student)["exercises"]
            for note in exercise["rescues"]]


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def under(prefix, tree):
    return {prefix + name: content for name, content in tree.items()}


def unpacked(folder, tree):
    for name, content in tree.items():
        write(folder / name, as_bytes(content))
    return folder


class Pipe(io.RawIOBase):
    """With no way to seek, zipfile streams as Moodle does."""

    def __init__(self):
        self.bytes = bytearray()

    def write(self, data):
        self.bytes += data
        return len(data)


def zipped(tree, streamed=False, method=zipfile.ZIP_DEFLATED):
    out = Pipe() if streamed else io.BytesIO()
    with zipfile.ZipFile(out, "w", method) as archive:
        for name, content in tree.items() if isinstance(tree, dict) else tree:
            with archive.open(name, "w", force_zip64=streamed) as entry:
                entry.write(as_bytes(content))
    return bytes(out.bytes) if streamed else out.getvalue()


def with_password(tree):
    """Only the flag is set, which is all that is looked at."""
    archive = bytearray(zipped(tree))
    archive[6] |= 1
    archive[archive.index(b"PK\1\2") + 8] |= 1
    return bytes(archive)


def tarred(tree, compression="gz", links=None, kind=tarfile.SYMTYPE):
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode=f"w:{compression}") as archive:
        for name, content in tree.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(as_bytes(content))
            archive.addfile(entry, io.BytesIO(as_bytes(content)))
        for name, target in (links or {}).items():
            entry = tarfile.TarInfo(name)
            entry.type, entry.linkname = kind, target
            archive.addfile(entry)
    return out.getvalue()


def rarred(tree):
    """RAR 4, stored."""
    def block(kind, flags, body):
        rest = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", zlib.crc32(rest) & 0xffff) + rest

    archive = b"Rar!\x1a\7\0" + block(0x73, 0, bytes(6))
    for name, content in tree.items():
        data = as_bytes(content)
        archive += block(0x74, 0x8000, struct.pack(
            "<IIBIIBBHI", len(data), len(data), 2, zlib.crc32(data), 0x50210000, 20, 0x30,
            len(name), 0x20) + name.encode()) + data
    return archive + block(0x7b, 0x4000, b"")


def seven_zipped(tree):
    library = ctypes.CDLL(ctypes.util.find_library("archive"))
    library.archive_write_new.restype = library.archive_entry_new.restype = ctypes.c_void_p
    with tempfile.NamedTemporaryFile() as out:
        archive = ctypes.c_void_p(library.archive_write_new())
        library.archive_write_set_format_7zip(archive)
        library.archive_write_open_fd(archive, out.fileno())
        for name, content in tree.items():
            data = as_bytes(content)
            entry = ctypes.c_void_p(library.archive_entry_new())
            library.archive_entry_set_pathname(entry, name.encode())
            library.archive_entry_set_mode(entry, 0o100644)
            library.archive_entry_set_size(entry, ctypes.c_int64(len(data)))
            library.archive_write_header(archive, entry)
            library.archive_write_data(archive, data, ctypes.c_size_t(len(data)))
            library.archive_entry_free(entry)
        library.archive_write_free(archive)
        out.seek(0)
        return out.read()
