"""The catalogues are whole, and the language follows --lang and then the environment."""

import json
import re
import string

import pytest
from conftest import ROOT, write

MESSAGES = ROOT / "grader" / "feedback" / "messages"


def catalogue(language):
    entries = [(key, (file.name, text)) for file in sorted((MESSAGES / language).glob("*.json"))
               for key, text in json.loads(file.read_text(), object_pairs_hook=list)]
    assert len(entries) == len(dict(entries)), "a key is there twice"
    return dict(entries)


def blanks(text):
    return {name for _, name, _, _ in string.Formatter().parse(text) if name is not None}


@pytest.mark.parametrize("language", ["ca", "es"])
def test_every_message_is_translated_with_the_same_blanks(language):
    english, translation = catalogue("en"), catalogue(language)
    assert set(translation) ^ set(english) == set()
    assert [key for key, (file, text) in translation.items()
            if (file, blanks(text)) != (english[key][0], blanks(english[key][1]))] == []


def test_every_key_that_the_code_spells_out_has_a_message():
    english = catalogue("en")
    topics = {key.split(".")[0] for key in english if "." in key}
    files = re.compile(r"\.(json|csv|html|[ch]pp|py|md|txt|css|js|mustache|zip|o|in|ans|ya?ml)$")
    used = {key for source in (ROOT / "grader").rglob("*.cpp") if "_test" not in source.name
            for key in re.findall(r'"([a-z_]+(?:\.[a-z_]+)+)"(?! *\+)', source.read_text())
            if key.split(".")[0] in topics and not files.search(key)}
    assert len(used) > 100
    assert {key for key in used - set(english)
            if not any(other.startswith(key + ".") for other in english)} == set()


@pytest.mark.parametrize("language", ["en", "ca", "es"])
def test_labels_fit_their_column(language):
    labels = ["failure.expected", "failure.got", "failure.left", "failure.right", "failure.printed",
              "failure.stderr", "trial.input"]
    assert max(len(catalogue(language)[key][1]) for key in labels) <= 9


def test_the_language_needs_no_system_locale(grader):
    assignment = grader.assignment(">>> f(1)\n2\n")
    file = write(grader.folder / "s" / "m.py", "f = lambda x: 3")

    def language(*options, **env):
        printed = grader.run("check", assignment, file, *options, code=1,
                             env={"LANGUAGE": "", **env}).stdout
        (found,) = [each for each in ("en", "ca", "es")
                    if catalogue(each)["summary.public_only"][1] in " ".join(printed.split())]
        return found

    assert language() == "en"
    assert language("--lang", "ca") == "ca"
    assert language(LANG="es_MX.UTF-8") == "es"
    assert language(LANG="es_ES", LC_MESSAGES="ca_ES@valencia") == "ca"
    assert language(LANG="es_ES", LC_ALL="C", LANGUAGE="ca") == "en"
    assert language(LANG="es_ES", LANGUAGE="oc:ca") == "ca"
    assert language(LANG="de_DE") == "en"
    assert language("--lang", "en", LANG="ca_ES") == "en"
    assert "ca, en, es" in grader.run("check", assignment, file, "--lang", "xx", code=2).stderr
