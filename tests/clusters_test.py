"""The recipes in cluster/, on the real GNU parallel and the real Slurm."""

import os
import subprocess

import pytest
from conftest import BINARY, ROOT, write
from sharding import ShardedCourse

# Stands in for ssh: it notes the machine's name, and runs the command here, from another folder and
# with no $SHELL.
SSH = """\
#!/bin/bash
echo "$1" >> "$(dirname "$0")/machines"
shift
[[ $1 != -- ]] || shift
cd / && exec env -u SHELL bash -c "$*"
"""


@pytest.fixture(scope="module")
def original(tmp_path_factory, cache_home):
    return ShardedCourse.graded(tmp_path_factory.mktemp("sharded"), cache_home)


@pytest.fixture
def course(original, tmp_path, cache_home):
    return original.copy(tmp_path / "Anna's {1} $course", cache_home)


def with_parallel(course, *arguments, code=0):
    done = subprocess.run(
        [ROOT / "cluster" / "parallel-grade", *arguments], cwd=course.folder, timeout=600,
        env={**course.grader.env, "GRADER": str(BINARY), "HOME": str(course.folder.parent)},
        stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    assert done.returncode == code, done.stdout + done.stderr
    return done


def test_gnu_parallel_gives_the_results_of_one_run(course):
    course.grade("--lang", "es", "--rerun", to="whole")
    with_parallel(course, "--jobs=2", "5", "exam", "class", "results", "--lang", "es")
    course.assert_as_one_run()


def test_gnu_parallel_deals_the_shards_out_to_machines(course, tmp_path):
    write(tmp_path / "ssh", SSH).chmod(0o755)
    with_parallel(course, f"--ssh={tmp_path}/ssh", "--sshlogin=1/one,1/other", "4", "exam", "class",
                  "results")
    course.assert_as_one_run()
    assert set((tmp_path / "machines").read_text().split()) == {"one", "other"}


def test_gnu_parallel_merges_nothing_if_a_shard_fails(course):
    write(course.folder / "results-shards" / "2-of-3", "a file, in the way")
    said = with_parallel(course, "3", "exam", "class", "results", code=3).stderr
    assert "2-of-3: cannot write" in said and "nothing was merged" in said
    assert not (course.folder / "results").exists()


def test_slurm_gives_the_results_of_one_run_though_a_task_is_killed():
    done = subprocess.run([ROOT / "scripts" / "slurm"], env={**os.environ, "GRADER": str(BINARY)},
                          stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    if done.returncode == 3:
        pytest.skip(done.stderr)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "the same as a single run" in done.stdout
