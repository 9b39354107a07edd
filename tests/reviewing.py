"""A running `grader review`, a client that asks as its page does, and a small invented class."""

import http.client
import json
import re
import shutil
import signal
import subprocess
from urllib.parse import urlencode, urlsplit

from conftest import BINARY, write
from regrading import HALF, TWICE, Course

RIGHT = "def twice(n):\n    return 2 * n\n\n\ndef half(n):\n    return n // 2\n"
SQUARES = RIGHT.replace("2 * n", "n * n")  # One check of three.
SUBTRACTS = RIGHT.replace("n // 2", "n - 2")  # One check of two.
HOSTILE = "</p><img src=x onerror=alert(1)> \"'&amp; {x} =1+1"
CLASS = {"ada": RIGHT, "bo": SQUARES, "cy": SUBTRACTS, "eva": SQUARES.replace("n * n", "n ** 2"),
         "gus": f"# By gus {HOSTILE}\n{SQUARES}"}


class PythonCourse(Course):
    """Besides CLASS, it has di, who is absent, and hal, who handed in two different files."""

    @classmethod
    def graded(cls, folder, cache_home):
        course = cls(folder, cache_home)
        course.set_tests(twice=TWICE, half=HALF)
        for student, source in CLASS.items():
            course.hand_in(student, source)
        write(folder / "class/hal/first/m.py", SUBTRACTS)
        write(folder / "class/hal/second/m.py", RIGHT)
        (folder / "class/di").mkdir()
        course.grade()
        return course

    def copy(self, folder, cache_home):
        shutil.copytree(self.folder, folder, dirs_exist_ok=True)
        for file in (folder / "results/evidence").glob("ledger*.json"):
            file.write_text(file.read_text().replace(str(self.folder), str(folder)))
        return type(self)(folder, cache_home)

    def hand_in(self, student, source):
        write(self.folder / "class" / student / "m.py", source)

    def review(self, results="results", *options):
        return Review([BINARY, "review", results, *options], cwd=self.folder, env=self.grader.env)

    def propose(self, part, **diffs):
        """Stores a repair for each student, which leaves three quarters of the part."""
        ledger = json.loads((self.folder / "results/evidence/ledger.json").read_text())["kept"]
        code = {each["id"]: each.get("files") for each in ledger["students"]}
        (tests,) = [each["version"] for each in ledger["parts"] if each["name"] == part]
        write(self.folder / "results/evidence/repairs.json", json.dumps({"format": 1, "kept": [
            {"student": student, "part": part, "code": code[student]["m"], "tests": tests,
             "share": "3/4", "file": "m.py", "edits": 1, "reason": f"One slip of {student}'s",
             "diff": f"--- m.py\n+++ m.py\n@@ -2 +2 @@\n-{old}\n+{new}\n"}
            for student, (old, new) in diffs.items()]}))
        (self.folder / "results/evidence/published").unlink(missing_ok=True)


class Review:
    """Leaving the `with` block presses Ctrl+C."""

    def __init__(self, command, cwd=None, env=None):
        env = env and {name: value for name, value in env.items()
                       if name not in ("BROWSER", "DISPLAY", "WAYLAND_DISPLAY")} | {
                           "BROWSER": env.get("TEST_BROWSER", "")}
        self.process = subprocess.Popen(command, cwd=cwd, env=env, stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE, encoding="utf-8")
        found = re.search(r"http://\S+", "".join(self.process.stdout.readline() for _ in range(3)))
        assert found, self.process.communicate()
        self.address = found[0]
        self.url = urlsplit(self.address)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process.poll() is None:
            self.process.send_signal(signal.SIGINT)
            self.errors = self.process.communicate(timeout=600)[1]
            assert self.process.returncode == 0, self.errors

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def send(self, path, body=None, **headers):
        """The response, with its body as `text`. A header that is None is left out."""
        headers = {"Origin": body and f"http://{self.url.netloc}", **headers}
        connection = http.client.HTTPConnection(self.url.hostname, self.url.port)
        try:
            connection.request(
                "POST" if body else "GET", path if path.startswith("/") else self.url.path + path,
                body and json.dumps(body),
                {"Content-Type": "application/json",
                 **{name: value for name, value in headers.items() if value}})
            response = connection.getresponse()
            response.text = response.read().decode()
            return response
        finally:
            connection.close()

    def ask(self, path, body=None, status=200, **query):
        response = self.send(f"{path}?{urlencode(query)}", body)
        assert response.status == status, response.text
        return json.loads(response.text)

    def tab(self, part=""):
        return Tab(self, part)


class Tab:
    """One screen, which knows only what it read when it was opened and what it has saved."""

    def __init__(self, review, part):
        self.review, self.part = review, part
        self.screen = review.ask("screen", part=part)
        self.rows = {row["id"]: row for row in self.screen["rows"]}
        self.by_key = {row["key"]: row for row in self.screen["rows"]}
        self.known = {(it["kind"], it["student"], it["id"]): it for it in self.screen["decisions"]}

    def change(self, kind, student=None, id="", **content):
        row = self.rows[student] if student else {"key": "", "code": ""}
        return {"kind": kind, "student": row["key"], "part": self.part, "id": id,
                "code": row["code"], "was": self.known.get((kind, row["key"], id)), **content}

    def save(self, *changes, status=200):
        answer = self.review.ask("decide", {"part": self.part, "decisions": changes}, status)
        for it in answer.get("saved", []):
            self.known[it["kind"], it["student"], it["id"]] = None if it["is_withdrawn"] else it
        for marks in answer.get("rows", []):
            self.by_key[marks["key"]].update(marks)
        return answer

    def decide(self, *subject, status=200, **content):
        return self.save(self.change(*subject, **content), status=status)

    def give_item(self, id, points, *students, text="An item"):
        self.save(self.change("item", id=id, points=points, text=text),
                  *(self.change("applied", student, id) for student in students))

    def score(self, student):
        return self.rows[student]["score"]


class MarkingPage:
    """The page in a browser. Each action returns when the page has nothing more to do."""

    IDLE = ("!document.querySelector('#saved.saving, [aria-busy=true]')"
            " && document.querySelector('#work > *')")

    def __init__(self, browser, review):
        self.browser = browser
        browser.open(review.address)
        self.wait(self.IDLE)

    def wait(self, condition):
        self.browser.evaluate(f"""(async () => {{
            do await new Promise(done => setTimeout(done, 10)); while (!({condition})); }})()""")

    def keys(self, *keys):
        for key in keys:
            self.browser.press(key)
            self.wait(self.IDLE)

    def click(self, selector):
        self.browser.click(selector)
        self.wait(self.IDLE)

    def submit(self, **fields):
        for name, text in fields.items():
            self.browser.type(f"#form [name={name}]", text)
        self.keys("Enter")

    def text(self, selector):
        return self.browser.texts(selector)[0]

    @property
    def score(self):
        return self.text("#score")
