"""One import, from texts to the contents of the files to write. Nothing here writes.

    reading      a file's examples, comments and prose
    translation  each example's tree; what is outside it, folded to values or left to Python
    inference    the signatures that the calls need, from all texts together
    flow         what each step depends on, and whose code it tests
    interfaces, parts, silence, groups   all that, merged into what the teacher already has
    coupling, unchanged, dict_order      notes on checks that may not mark as the teacher means
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .assignment import FILE_NAME, Assignment
from .casefiles import StoredStep, case_file, refuse_clashes, relative, stored_steps
from .coupling import coupling_notes
from .declarations import declared_name
from .dict_order import dict_order_notes
from .errors import BadInput, Location
from .evidence import Evidence
from .flow import link_steps
from .groups import group_yes_no
from .inference import infer
from .inout import mark_inout
from .interfaces import declare
from .known import known_declarations
from .libraries import add_libraries
from .model import Text
from .modules import Modules
from .parts import assign_parts, mark_checks, set_points
from .reading import read_examples
from .signatures import Catalogue
from .silence import check_accepted_calls, idle_call_warnings, mark_none_answers
from .summary import summarise
from .translation import translate
from .unchanged import unchanged_notes


@dataclass
class Request:
    files: Sequence[Path]
    folder: Path
    hidden: Sequence[Path] = ()
    module: str | None = None
    reference: Path | None = None
    name: str | None = None
    points: Mapping[str, float] = field(default_factory=dict)
    declarations: Sequence[str] = ()


@dataclass
class Result:
    files: dict[str, str]  # by name within the assignment's folder
    summary: str
    warnings: list[str]


def run(request: Request) -> Result:
    """Raises BadInput or MissingLibrary."""
    warnings: list[str] = []
    folder = request.folder
    assignment = _open_assignment(request)
    texts = _read_texts(request, warnings)
    refuse_clashes(texts, folder)

    modules = _modules(request, assignment, texts)
    for text in texts:
        translate(text, modules)

    headers = modules.given_classes() | modules.headers
    known = known_declarations(assignment, request.declarations, texts, headers)
    catalogue = Catalogue(known, "\n".join(text.prose for text in texts))
    evidence = _analyse(texts, catalogue, headers)

    inferred = declare(assignment, texts, evidence, headers)
    stored = stored_steps(assignment, texts)
    mark_checks(texts)
    check_accepted_calls(texts, stored, evidence)
    assign_parts(assignment, texts, warnings)
    set_points(assignment, request.points)
    group_yes_no(texts, stored, evidence, warnings)
    warnings += idle_call_warnings(texts, evidence)
    _report_idle_parts(assignment, texts, stored, warnings)
    for text in texts:
        entry = assignment.case(text.case_file)
        if text.hidden:
            entry["hidden"] = True

    add_libraries(assignment, texts, modules)
    files = {text.case_file: case_file(text, assignment) for text in texts}
    files[FILE_NAME] = assignment.text()
    notes = [
        *coupling_notes(assignment, texts, evidence),
        *unchanged_notes(assignment, texts, evidence),
        *dict_order_notes(texts, evidence),
    ]
    summary = summarise(assignment, texts, stored, inferred, modules.guesses, notes)
    return Result(files, summary, warnings)


def _open_assignment(request: Request) -> Assignment:
    if request.folder.exists() and not request.folder.is_dir():
        raise BadInput(Location(str(request.folder)), "not a folder")
    assignment = Assignment(request.folder)
    if request.name or "name" not in assignment.data:
        assignment.set("name", request.name or request.folder.resolve().name)
    if request.reference:
        if not request.reference.is_dir():
            raise BadInput(Location(str(request.reference)), "no such folder for --reference")
        assignment.set("reference", relative(request.reference.resolve(), request.folder))
    return assignment


def _read_texts(request: Request, warnings: list[str]) -> list[Text]:
    """A file that is named twice, as a shell pattern and --hidden may do, is read once."""
    texts: dict[Path, Text] = {}
    for path in [*request.files, *request.hidden]:
        if path.resolve() not in texts:
            texts[path.resolve()] = read_examples(path, warnings)
        texts[path.resolve()].hidden |= path in request.hidden
    return list(texts.values())


def _modules(request: Request, assignment: Assignment, texts: Sequence[Text]) -> Modules:
    recorded = assignment.data.get("reference")
    return Modules(
        texts,
        given=request.folder / "given",
        declared=[declaration.symbol for declaration in assignment.declarations()],
        promised=set(map(declared_name, request.declarations)),
        default=request.module,
        reference=request.reference or (request.folder / recorded if recorded else None),
    )


def _analyse(texts: Sequence[Text], catalogue: Catalogue, headers: Mapping[str, str]) -> Evidence:
    """Types and data flow each find Python-only steps, whose calls must then declare nothing."""
    steps = [step for text in texts for step in text.steps]
    while True:
        before = [step.python_only for step in steps]
        evidence = infer(texts, catalogue, headers)
        mark_none_answers(texts, evidence)
        mark_inout(texts, evidence)
        link_steps(texts, evidence)
        if before == [step.python_only for step in steps]:
            return evidence


def _report_idle_parts(
    assignment: Assignment, texts: Sequence[Text], stored: Sequence[StoredStep], warnings: list[str]
) -> None:
    elsewhere = {step.part for step in stored if step.check}
    checks = [step for text in texts for step in text.steps if step.check]
    if not checks and not elsewhere:
        where = texts[0].steps[0].where
        raise BadInput(where, "no example both uses a student's code and has an expected output")
    for name in (part["name"] for part in assignment.parts if part["name"] not in elsewhere):
        own = [check for check in checks if check.part == name]
        if not own:
            where = assignment.locate("parts", name)
            advice = "add an example or remove the part"
            warnings.append(f'{where}: part "{name}" has no check; {advice}')
        elif all(check.python_only for check in own):
            warnings.append(f'{own[0].where}: part "{name}" has no check that works in C++')
