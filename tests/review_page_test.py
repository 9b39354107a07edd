"""Marks an invented class in Chromium, with the mouse and the keys alone."""

import pytest
from browser import browser_fixture  # noqa: F401
from reviewing import HOSTILE, MarkingPage, PythonCourse


@pytest.fixture(scope="module")
def graded(tmp_path_factory, cache_home):
    return PythonCourse.graded(tmp_path_factory.mktemp("page"), cache_home)


@pytest.fixture
def course(graded, tmp_path, cache_home):
    return graded.copy(tmp_path, cache_home)


def test_a_class_is_marked_to_the_end(course, browser):
    with course.review() as review:
        page = MarkingPage(browser, review)
        assert browser.texts("#list .name")[:2] == ["3fail alike", "hal"]
        assert browser.texts(".member") == ["bo", "eva", "gus"]
        assert "twice(3)" in page.text(".losses") and browser.texts(".source .k")

        page.keys("n")
        page.submit(text="Right idea", points="2")
        assert "not between 0 and 1" in page.text("#form .error")
        page.submit(points="0,5")
        assert page.score == "0.83" and page.text("#saved") == "Saved"
        page.keys(",", "x", "1")
        assert (page.text("#who h2"), page.score) == ("gus", "0.33")
        page.keys("u")
        assert page.score == "0.83"
        page.keys("1")
        assert HOSTILE in page.text(".source")
        page.click("li[data-line='3']")
        browser.type(".editor input", HOSTILE)
        page.keys("Enter")
        assert browser.texts("li[data-line='3'] .comment") == [HOSTILE]
        page.keys("k")
        page.click("li[data-line='2']")
        page.click(".phrase")
        page.click(".rubric .edit")
        page.submit(points="+0.25")
        assert (page.text("#who h2"), page.score) == ("bo", "0.58")

        page.keys("Enter")
        page.wait("document.querySelectorAll('.candidate').length == 2")
        assert browser.texts(".candidate .file") == ["first/m.py", "second/m.py"]
        page.click(".candidate .choose")
        page.wait("score.textContent == '1'")
        page.keys("Enter")
        assert browser.texts(".member") == ["cy", "hal"]
        page.keys("m")
        page.submit(points="0.75", text="Nearly")
        page.keys("Enter")
        assert page.text("#progress") == "Nothing left to look at"

        page.click("#parts .add")
        assert "ready to export" in page.text("#alerts")
        page.submit(name="style", points="1")
        assert page.text("#alerts") == ""
        page.keys(*["f", "Enter"] * 5, "n")
        page.submit(text="Untidy", points="-0.5")
        page.keys("p", "/")
        browser.type("#search", "ADA")
        page.keys("Enter", "n")
        page.submit(text="No name", points="-0.1")
        assert "Adjusted by the teacher: -0.1 (No name)" in page.text(".hand-in")
        assert page.text("#progress") == "Nothing left to look at"

        assert all(url.startswith((review.address, "data:")) for url in browser.requests)
        assert [each["entry"]["text"][-17:] for each in browser.problems] == ["400 (Bad Request)"]
        assert not browser.texts("img")
    assert course.marks() == {"ada": 2.9, "bo": 2.58, "cy": 2.75, "di": None, "eva": 2.58,
                              "gus": 2.33, "hal": 2.25}
    assert course.results.students["bo"]["parts"][0]["comments"][0]["text"] == HOSTILE


def test_one_key_accepts_a_groups_repairs_but_keeps_a_members_own_mark(course, browser):
    course.propose("twice", **dict.fromkeys(["bo", "eva", "gus"], ("return n * n", "return n + n")))
    course.override("gus", "twice", 0.1)
    with course.review() as review:
        page = MarkingPage(browser, review)
        page.keys("a")
        assert page.score == "0.75" and "keep the other mark" in page.text("#alerts")
        assert page.text(".losses h3").startswith("Accepted repair")
        assert browser.texts(".blamed") == ["return n * n"]
        course.override("bo", "twice", 0.9)
        page.wait("score.textContent == '0.9'")
        page.keys("u")
        assert page.text("#saved") == "Not saved" and "changed meanwhile" in page.text("#alerts")

        page.keys("h")
        assert page.text("#who h2").startswith("Student ")
        for _ in range(3):
            page.keys(".")
            assert not {"bo", "eva", "gus"} & set(browser.evaluate("desk.innerText").split())
        page.keys("h")
    page.keys("f")
    assert page.text("#saved") == "Not saved" and "does not answer" in page.text("#alerts")
    assert [course.marks()[each] for each in ("bo", "eva", "gus")] == [1.9, 1.75, 1.1]
    assert course.results.students["eva"]["parts"][0]["override"]["reason"] == "One slip of eva's"
