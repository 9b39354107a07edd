"""One import, from texts to the contents of the files to write. Nothing here writes.

    reading, python_files   a file's examples, comments and prose
    handout      which of the teacher's modules the student writes, and which are given
    translation  each example's tree; what is outside it, folded to values or left to Python
    inference    the signatures that the calls need, from all texts together
    flow         what each step depends on, and whose code it tests
    interfaces, parts, silence, groups   all that, merged into what the teacher already has
    cpp_reference, array_lengths         what only the C++ solution shows
    settings                             what comments say of whole parts
    data_files, libraries                what else the examples need in order to run
    coupling, dict_order                 notes on checks that may not mark as the teacher means
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from .array_lengths import require_lengths
from .assignment import FILE_NAME, Assignment
from .casefiles import case_files, refuse_clashes, stored_steps
from .coupling import coupling_notes
from .cpp_reference import follow_reference, read_cpp
from .data_files import give_data
from .declarations import Declaration, declared_name
from .dict_order import dict_order_notes
from .errors import BadInput, Location
from .evidence import Evidence
from .flow import link_steps
from .folders import Folders
from .given import Given
from .groups import group_yes_no
from .handout import Handout, give_outright, refuse_secrets
from .hints import hints_in
from .inference import infer
from .inout import mark_inout
from .interfaces import declare, headers_of
from .known import known_declarations
from .libraries import add_libraries
from .model import GIVEN, Step, Text, is_python, steps_in
from .modules import ModuleCatalogue
from .parts import adopt_inspections, assign_parts, drop_private_checks, mark_checks
from .python_files import read_docstrings, rename_module
from .reading import read_examples
from .request import Request, Result, open_assignment
from .returning import mark_returning
from .settings import apply_settings
from .signatures import Catalogue
from .silence import (
    check_accepted_calls,
    check_complaints,
    check_silent_examples,
    idle_call_warnings,
    mark_none_answers,
)
from .summary import fold_repeats, on_files, on_guesses, on_uncounted, summarise
from .translation import translate
from .undeclarable import refuse_undeclarable

_NO_EXAMPLES = "no examples: no line starts with >>>"


def run(request: Request) -> Result:
    """Raises BadInput or MissingLibrary."""
    warnings: list[str] = []
    assignment = open_assignment(request)
    texts = _read_texts(request, warnings)
    refuse_clashes(texts, request.folder)

    handout, modules = _sort_modules(request, assignment, texts)
    for text in texts:
        translate(text, modules)
    existing = assignment.exercise_names()
    evidence, inferred = _declare(request, assignment, texts, modules)
    inferred = follow_reference(assignment, modules, inferred, existing)
    stored = stored_steps(assignment, texts)
    _mark(request, assignment, texts, stored, evidence, warnings)
    handout.refuse_solutions(_graded_names(assignment, texts))
    warnings += handout.warnings

    given = modules.given
    homes = sorted(assignment.exercise_names())
    solutions = [path for home in homes for path in modules.folders.sources(home)]
    solutions += dict.fromkeys(text.path for text in texts if text.outline)
    outputs = give_data(texts, solutions, modules.folders, given)
    warnings += given.stale_warnings()
    add_libraries(assignment, texts, modules)

    files = given.additions()
    files.update({**case_files(texts, assignment), FILE_NAME: assignment.text()})
    decisions = [*on_guesses(modules.guesses), *on_files(handout.rulings, given, outputs)]
    notes = [
        *on_uncounted(texts),
        *coupling_notes(assignment, texts, evidence),
        *dict_order_notes(texts, evidence),
    ]
    summary = summarise(assignment, texts, stored, inferred, decisions, notes)
    return files, summary, fold_repeats(warnings)


def _read_texts(request: Request, warnings: list[str]) -> list[Text]:
    """Reads each file once, even if it is named twice, as by a shell pattern and --hidden."""
    paths: dict[Path, Path] = {}
    for path in *request.sources, *request.hidden:
        paths.setdefault(path.resolve(), path)
    hidden = {path.resolve() for path in request.hidden}
    texts: list[Text] = []
    empty = []
    for whole, path in paths.items():
        read = read_docstrings if is_python(path) else read_examples
        found = read(path, warnings)
        empty += [] if found else [Location(str(path), 1)]
        for text in found:
            text.hidden = whole in hidden
        texts += found
    if not texts:
        raise BadInput(empty[0], _NO_EXAMPLES)
    warnings += [f"{where}: {_NO_EXAMPLES}" for where in empty]
    if request.module:
        rename_module(texts, request.module)
        for text in (text for text in texts if not text.outline):
            text.modules = [request.module]
    return texts


def _sort_modules(
    request: Request, assignment: Assignment, texts: Sequence[Text]
) -> tuple[Handout, ModuleCatalogue]:
    recorded = assignment.data.get("reference")
    reference = request.reference or (request.folder / recorded if recorded else None)
    folders = Folders([text.path for text in texts], reference)
    given = Given(request.folder)
    give_outright(request.given, folders.beside, given)
    named = {module for text in texts for module in text.modules}
    refuse_secrets(given, texts, named)
    claimed = named | {name for name in assignment.exercise_names() if not given.has(name)}
    handout = Handout(texts, folders, given, claimed, request.module)
    declared = [declaration.symbol for declaration in assignment.declarations()]
    promised = set(map(declared_name, request.declarations))
    return handout, ModuleCatalogue(texts, handout, declared, promised)


def _graded_names(assignment: Assignment, texts: Sequence[Text]) -> set[str]:
    symbols = [declaration.symbol for declaration in assignment.declarations()]
    symbols += [step.subject for step in steps_in(texts) if step.subject]
    return {symbol.owner.name for symbol in symbols if symbol.is_students}


def _declare(
    request: Request, assignment: Assignment, texts: Sequence[Text], modules: ModuleCatalogue
) -> tuple[Evidence, list[Declaration]]:
    """Adds declarations to the assignment. Returns the evidence and the inferred ones."""
    found = modules.given_classes() | modules.headers
    known = known_declarations(assignment, request.declarations, texts, found)
    homes = {symbol.home for step in steps_in(texts) for symbol in step.mentions}
    outlines = {home: modules.outline(home) for home in homes - {GIVEN}}
    hints = {s: h for home, at in outlines.items() if at for s, h in hints_in(at, home).items()}
    sources = [path for home in sorted(outlines) for path in modules.folders.sources(home)]
    cpp = read_cpp(sources)
    catalogue = Catalogue(known, hints, "\n".join(text.prose for text in texts), cpp)
    headers = headers_of(assignment, found)
    evidence = _analyse(texts, catalogue, found, headers)
    mark_returning(texts, evidence, hints, set(map(declared_name, request.declarations)))
    return evidence, declare(assignment, texts, evidence, headers)


def _analyse(
    texts: Sequence[Text],
    catalogue: Catalogue,
    given: Mapping[str, str],
    headers: Mapping[str, str],
) -> Evidence:
    """Repeats the analyses until none finds a new Python-only step, which must declare nothing."""
    steps = steps_in(texts)
    while True:
        before = [step.python_only for step in steps]
        evidence = infer(texts, catalogue, given)
        mark_none_answers(texts, evidence)
        mark_inout(texts, evidence)
        link_steps(texts, evidence)
        if before == [step.python_only for step in steps]:
            refuse_undeclarable(evidence, headers)
        if before == [step.python_only for step in steps]:
            return evidence


def _mark(
    request: Request,
    assignment: Assignment,
    texts: Sequence[Text],
    stored: Sequence[Step],
    evidence: Evidence,
    warnings: list[str],
) -> None:
    """Decides the checks, their parts and their groups."""
    adopt_inspections(texts)
    mark_checks(texts)
    check_complaints(texts)
    check_accepted_calls(texts, stored, evidence)
    steps = [*stored, *steps_in(texts)]
    if not any(step.check for step in steps):
        check_silent_examples(texts, warnings)
    if not any(step.check for step in steps):
        raise BadInput(texts[0].steps[0].where, "no example uses a student's code")
    drop_private_checks(assignment, texts)
    assign_parts(assignment, texts, warnings)
    apply_settings(assignment, texts, warnings)
    require_lengths(assignment, evidence)
    assignment.set_points(request.points)
    group_yes_no(texts, stored, evidence, warnings)
    warnings += idle_call_warnings(texts, evidence)
    checked = {step.part for step in steps if step.check}
    for part in assignment.parts:
        if part["name"] not in checked and not part.get("manual"):
            where, advice = assignment.locate("parts", part["name"]), "add an example or remove it"
            warnings.append(f'{where}: part "{part["name"]}" has no check; {advice}')
    for text in texts:
        assignment.add_case(text.case_file, text.hidden)
