"""A package's data, as a tree of test groups."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from ..errors import BadInput
from .files import entries
from .folders import refuse_stray_data
from .model import Trial
from .settings import Settings

_NEW_FILE = "test_group.yaml"
_LEGACY_FILE = "testdata.yaml"


@dataclass
class Group:
    name: str  # its path within data/
    settings: Settings  # with all that it inherits
    trials: list[Trial]
    groups: list["Group"]

    @property
    def is_declared(self) -> bool:
        """Whether the folder is a test group. Since 2025-09, other folders only organise files."""
        return self.settings.path.name == _NEW_FILE

    def all_trials(self) -> list[Trial]:
        inner = [trial for group in self.groups for trial in group.all_trials()]
        return sorted(self.trials + inner, key=lambda trial: trial.name.split("/"))

    def all_groups(self) -> list["Group"]:
        return [self, *(inner for group in self.groups for inner in group.all_groups())]


def read_data(data: Path, constants: Mapping[str, str]) -> tuple[Settings, Group, Group]:
    """The settings of data/ itself, the samples and the secret trials."""

    def settings_in(folder: Path) -> Settings:
        name = _NEW_FILE if (folder / _NEW_FILE).is_file() else _LEGACY_FILE
        return Settings.load(folder / name, constants)

    def read_group(folder: Path, inherited: Settings) -> Group:
        if folder.resolve() in (parent.resolve() for parent in folder.parents):
            raise BadInput(folder, "this link leads back to a folder that holds it")
        name = folder.relative_to(data).as_posix()
        group = Group(name, settings_in(folder).over(inherited), [], [])
        for path in entries(folder):
            if path.suffix == ".in" and not path.is_dir():
                group.trials.append(_read_trial(path, group))
            elif path.is_dir() and path.suffix != ".files":
                group.groups.append(read_group(path, group.settings))
            elif path.is_file() and not path.with_suffix(".in").is_file():
                refuse_stray_data(path, Path(path.name))
        group.groups = [inner for inner in group.groups if inner.all_trials()]
        return group

    root = settings_in(data)
    return root, read_group(data / "sample", root), read_group(data / "secret", root)


def _read_trial(path: Path, group: Group) -> Trial:
    answer, files = path.with_suffix(".ans"), path.with_suffix(".files")
    if not answer.is_file():
        raise BadInput(path, f"it has no answer; add {answer.name}")
    settings = Settings.load(path.with_suffix(".yaml")).over(group.settings)
    options = settings.words("output_validator_args") or settings.words("output_validator_flags")
    return Trial(
        name=f"{group.name}/{path.stem}",
        input=path,
        answer=answer,
        hidden=group.name.startswith("secret"),
        arguments=tuple(settings.words("args")),
        options=tuple(options),
        files=files if entries(files) else None,
    )
