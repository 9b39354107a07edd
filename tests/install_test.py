"""`cmake --install` and the .deb, moved, and run by a user who cannot read the checkout."""

import json
import re
import shutil
import subprocess

import pytest
from conftest import BINARY, ROOT, Results
from strangers import become_stranger, open_folder

BUILD = BINARY.parent.parent

pytestmark = pytest.mark.skipif(not (BUILD / "CPackConfig.cmake").exists(),
                                reason="$GRADER is not in a build folder")


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def home():
    with open_folder() as folder:
        folder.chmod(0o777)
        yield folder


@pytest.fixture(scope="module")
def installed(home):
    output_of("cmake", "--install", BUILD, "--prefix", home / "prefix")
    return (home / "prefix").rename(home / "moved, with spaces")


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    if not shutil.which("dpkg-deb"):
        pytest.skip("this system has no dpkg")
    folder = tmp_path_factory.mktemp("package")
    output_of("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", folder)
    (file,) = folder.glob("*.deb")
    return file


@pytest.fixture(scope="module")
def unpacked(home, package):
    output_of("dpkg-deb", "--extract", package, home / "root")
    return home / "root" / "usr"


def as_stranger(home, *command):
    return output_of(*command, cwd=home, preexec_fn=lambda: become_stranger(home),
                     env={"PATH": "/usr/bin", "HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"})


def test_the_stranger_cannot_read_the_checkout_or_the_build(home):
    for file in (ROOT / "README.md", BINARY):
        with pytest.raises(AssertionError, match="Permission denied"):
            as_stranger(home, "cat", file)


@pytest.mark.parametrize("form, name", [("installed", "paraules"), ("unpacked", "examen")])
def test_it_grades_an_installed_example(request, home, form, name):
    prefix = request.getfixturevalue(form)
    examples = prefix / "share" / "grader"
    expected = json.loads((examples / "submissions" / name / "expected.json").read_text())
    # One student in each language: samples_test.py grades them all.
    students = {min(examples.glob(f"submissions/{name}/*/*{suffix}")).parent
                for suffix in (".cpp", ".py")}
    for student in students:
        shutil.copytree(student, home / name / student.name)
    shutil.copytree(examples / "reference" / name, home / name / "reference",
                    ignore=shutil.ignore_patterns("*.cpp"))

    as_stranger(home, prefix / "bin" / "grader", "grade", examples / "testcases" / name, name,
                "-o", form)

    results = Results(home / form)
    assert {id: student["score"] for id, student in results.students.items()} == {
        "reference": results.json["max"],
        **{student.name: expected[student.name]["score"] for student in students}}


def test_it_imports_and_verifies(home, installed):
    examples, grader = installed / "share" / "grader", installed / "bin" / "grader"
    as_stranger(home, grader, "import", examples / "testcases/paraules/statement.md", "-o", "new",
                "--module", "paraules")
    assert (home / "new" / "assignment.json").exists()
    assert "scores 3 of 3" in as_stranger(home, grader, "verify", examples / "testcases/paraules")


def test_both_hold_the_same_files_with_the_same_modes(installed, unpacked):
    def modes(prefix):
        return {str(file.relative_to(prefix)): file.stat().st_mode & 0o777
                for file in prefix.rglob("*") if file.is_file()}

    files = modes(installed)
    assert files == modes(unpacked) and set(files.values()) == {0o644, 0o755}
    assert {"share/man/man1/grader.1", "share/doc/grader/docs/install.md",
            "share/grader/testcases/baralla/assignment.json"} < set(files)


def test_the_package_depends_on_what_the_grader_runs_and_loads(package):
    field = output_of("dpkg-deb", "--field", package, "Depends")
    depends = set(re.findall(r"(?:^|, )([^ ,\n]+)", field))
    assert {"g++", "binutils", "python3", "libc6", "libstdc++6"} < depends
    assert not any(name.endswith("-dev") for name in depends)
