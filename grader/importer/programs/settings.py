"""A problem package's YAML files, with errors that name the file and the key."""

import importlib
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..decoding import read_text
from ..errors import BadInput, Location, MissingLibrary


def with_constants(text: str, constants: Mapping[str, str]) -> str:
    return re.sub(r"\{\{([\w.]+)\}\}", lambda found: constants.get(found[1], found[0]), text)


@dataclass
class Settings:
    """Every scalar is kept as it was written, so `1e-6` and `010` reach a program unchanged."""

    path: Path
    values: dict[str, Any] = field(default_factory=dict)
    inherited: "Settings | None" = None

    @classmethod
    def load(cls, path: Path, constants: Mapping[str, str] | None = None) -> "Settings":
        """Loads a YAML file. A missing file gives empty settings."""
        if not path.is_file():
            return cls(path)
        try:
            yaml = importlib.import_module("yaml")
        except ImportError:
            raise MissingLibrary(
                f"{path}: reading it needs PyYAML (on Debian: apt install python3-yaml)"
            ) from None
        try:
            values = yaml.load(with_constants(read_text(path), constants or {}), yaml.BaseLoader)
        except (yaml.YAMLError, RecursionError) as error:
            mark = getattr(error, "problem_mark", None)
            where = Location(str(path), mark.line + 1 if mark else 0)
            raise BadInput(where, f"not valid YAML: {getattr(error, 'problem', error)}") from None
        if not isinstance(values or {}, dict):
            raise BadInput(path, "expected keys with values")
        return cls(path, values or {})

    def over(self, inherited: "Settings | None") -> "Settings":
        return Settings(self.path, self.values, inherited)

    def refuse(self, key: str, cause: str) -> BadInput:
        return BadInput(self._holder(key).path, f'"{key}": {cause}')

    def has(self, key: str) -> bool:
        return self._value(key) is not None

    def text(self, key: str, default: str = "") -> str:
        value = self._value(key) or default
        if not isinstance(value, str):
            raise self.refuse(key, "expected a single value")
        return value

    def words(self, key: str) -> list[str]:
        """Returns the words of a value that is a list, or one string with spaces."""
        value = self._value(key) or []
        if isinstance(value, dict) and "flags" in value:  # the dict also names a validator
            value = value["flags"]
        value = value.split() if isinstance(value, str) else value
        if not isinstance(value, list) or not all(isinstance(word, str) for word in value):
            raise self.refuse(key, "expected a list of words")
        return value

    def number(self, key: str, default: float, least: float = 0, most: float = 1e6) -> float:
        try:
            number = float(self.text(key, str(default)))
        except ValueError:
            number = math.nan
        if not least <= number <= most:
            raise self.refuse(key, f"expected a number from {least:g} to {most:g}")
        return int(number) if number.is_integer() else number

    def section(self, key: str) -> "Settings":
        value = self._value(key) or {}
        if not isinstance(value, dict):
            raise self.refuse(key, "expected keys with values")
        return Settings(self._holder(key).path, value)

    def _holder(self, key: str) -> "Settings":
        return self.inherited._holder(key) if self.inherited and key not in self.values else self

    def _value(self, key: str) -> Any:
        value = self._holder(key).values.get(key)
        return None if value in ("", "~", "null") else value
