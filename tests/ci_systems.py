"""Stand-ins for what reads our reports: GitHub's runner and Markdown, and JUnit's readers."""

import re
import subprocess
from html.parser import HTMLParser
from urllib.parse import unquote
from xml.etree import ElementTree


def obeyed(log):
    """The commands that GitHub's runner would act on, each as (name, properties, message)."""
    commands, resume = [], None
    for line in re.split(r"\r\n|\r|\n", log):
        found = re.match(r"::([^ :]+) ?(.*?)::(.*)", line.lstrip()) or re.search(
            r"##\[([^ \]]+) ?([^\]]*)\](.*)", line)
        if not found:
            continue
        name, properties, message = found.groups()
        if resume is not None:
            resume = None if name == resume else resume
        elif name == "stop-commands":
            resume = message
        else:
            pairs = (each.split("=", 1) for each in properties.split(",") if each)
            commands.append((name, {key: unquote(value) for key, value in pairs}, unquote(message)))
    assert resume is None, "later commands of the step would be lost"
    return commands


class Rendered(HTMLParser):
    """A step's summary, through GitHub's own Markdown parser, with raw HTML let through."""

    def __init__(self, file):
        super().__init__()
        self.tags, self.text, self.rows = set(), "", []
        self.in_cell = False
        self.feed(subprocess.run(
            ["cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough", file],
            check=True, capture_output=True, encoding="utf-8").stdout)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        if tag == "tr":
            self.rows.append([])
        if tag in ("td", "th"):
            self.rows[-1].append("")
            self.in_cell = True

    def handle_endtag(self, tag):
        self.in_cell = self.in_cell and tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self.in_cell:
            self.rows[-1][-1] += data


def junit_cases(text):
    """Each (classname, name) to its status. Checks what GitLab and Jenkins rely on."""
    root = ElementTree.fromstring(text)
    cases = {(case.get("classname"), case.get("name")): case[0].tag if len(case) else "passed"
             for case in root.iterfind("testsuite/testcase")}
    assert len(cases) == int(root.get("tests")), "two cases share a name"
    for node in [root, *root]:
        for count, tag in dict(tests="testcase", failures="failure", errors="error",
                               skipped="skipped").items():
            assert int(node.get(count)) == len(node.findall(".//" + tag))
    return cases


def scores_in(results):
    """All that Gradescope could make a mark of."""
    return [each["score"] for each in [results, *results["tests"]] if "score" in each]
