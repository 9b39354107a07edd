import struct
from pathlib import Path

import pytest

from .decoding import copy_data, read_text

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


def test_one_pasted_byte_does_not_change_the_rest_of_a_file(tmp_path: Path) -> None:
    assert copied(tmp_path, "núvol ".encode() + b"\x80") == "núvol €".encode()
    assert read_text(tmp_path / "saved") == "núvol €"


@pytest.mark.parametrize("encoding", ["iso-8859-15", "utf-8-sig", "utf-16"])
def test_a_coding_line_counts_unless_a_byte_order_mark_does(tmp_path: Path, encoding: str) -> None:
    text = "# coding: iso-8859-15\n'€'\n"
    (tmp_path / "m.py").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "m.py") == text
