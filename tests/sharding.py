"""A small class that is graded both whole and as three shards, for each test to get a copy of."""

import hashlib

from regrading import HALF, RIGHT, SQUARES, SUBTRACTS, TWICE, Course

SHARDS = ["shards/1", "shards/2", "shards/3"]
CLASS = {"ada": RIGHT, "bo": SQUARES, "cy": SUBTRACTS, "eva": SQUARES, "fèlix": SUBTRACTS,
         "gus": "int twice(int n) { return n + ; }\n", "hal": RIGHT}


def shard_of(student, count=len(SHARDS)):
    """The rule that docs/clusters.md gives."""
    return int(hashlib.sha256(student.encode()).hexdigest()[:16], 16) % count + 1


def folder_of(student):
    return SHARDS[shard_of(student) - 1]


class ShardedCourse(Course):
    """It has its marks from one run in whole/, and its shards in shards/."""

    @classmethod
    def graded(cls, folder, cache_home):
        course = cls(folder, cache_home)
        course.set_tests(twice=TWICE, half=HALF)
        for student, source in CLASS.items():
            course.hand_in(student, source)
        (folder / "class" / "di").mkdir()
        course.grade_both_ways()
        return course

    def copy(self, folder, cache_home):
        return ShardedCourse(super().copy(folder, cache_home).folder, cache_home)

    def grade_shard(self, index, *options, **how):
        return self.grade("--shard", f"{index}/3", *options, to=SHARDS[index - 1], **how)

    def grade_shards(self, *options):
        for index in (1, 2, 3):
            self.grade_shard(index, *options)

    def grade_both_ways(self, *options):
        self.grade(*options, to="whole")
        self.grade_shards(*options)

    def merge(self, *options, shards=SHARDS, **how):
        return self.run("merge", *shards, "-o", "results", *options, **how)

    def refusal(self, *options, **how):
        """What merge says, having changed nothing."""
        before = self.contents()
        said = self.merge(*options, code=2, **how).stderr
        assert self.contents() == before
        return said

    def override_in(self, folder, student, part, points, reason="Agreed"):
        return self.run("override", folder, student, part, points, "--reason", reason)

    def assert_as_one_run(self):
        assert self.contents(skip="evidence") == self.contents("whole", skip="evidence")
