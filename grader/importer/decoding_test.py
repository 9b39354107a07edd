import struct
from pathlib import Path

import pytest

from .decoding import read_text
from .programs.files import copy_data

TEXT = "núvol\n\n1 2\n"


def copied(folder: Path, data: bytes) -> bytes:
    (folder / "saved").write_bytes(data)
    copy_data(folder / "saved", folder / "copy")
    return (folder / "copy").read_bytes()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_reading_and_copying_know_the_same_encodings(tmp_path: Path, encoding: str) -> None:
    assert copied(tmp_path, TEXT.replace("\n", "\r\n").encode(encoding)) == TEXT.encode()
    assert read_text(tmp_path / "saved") == TEXT


def test_binary_numbers_are_not_taken_for_utf_16(tmp_path: Path) -> None:
    data = struct.pack("<4H", 1, 13, 200, 300)
    assert copied(tmp_path, data) == data
