"""Stand-ins for Moodle and Canvas, as strict as their importers, and invented people to fill them.

Like the real ones, they skip or misread what they do not expect, and say nothing.
"""

import csv
import io
import re
import zipfile

WORDS = {
    "en": ("Participant ", ".", "Identifier", "Full name", "Email address", "Group", "Grade",
           "Maximum grade", "Grade can be changed", "Last modified (grade)", "Feedback comments"),
    "ca": ("Participant", ",", "Identificador", "Nom complet", "Adreça electrònica", "Grup",
           "Qualificació", "Qualificació màxima", "Es pot canviar la qualificació",
           "Darrera modificació (qualificació)", "Comentaris de retroacció."),
    "es": ("Participante", ",", "Identificador", "Nombre completo", "Dirección de correo", "Grupo",
           "Calificación", "Calificación máxima", "La calificación puede ser cambiada",
           "Última modificación (calificación)", "Comentarios de retroalimentación"),
}


def rows_of(path, encoding="utf-8-sig"):
    return list(csv.reader(io.StringIO(path.read_bytes().decode(encoding), newline="")))


def save(path, rows, encoding="utf-8", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


class Moodle:
    """One assignment. `people` maps participant numbers to names."""

    def __init__(self, people, language="en", maximum=10, groups=None, decimals=2):
        self.people, self.maximum, self.groups, self.decimals = people, maximum, groups, decimals
        self.participant, self.point, *self.headings = WORDS[language]
        self.grades, self.comments, self.files, self.locked = {}, {}, {}, set()

    def number(self, value):
        return "" if value is None else f"{value:.{self.decimals}f}".replace(".", self.point)

    def rows(self):
        rows = [self.headings] + [
            [f"{self.participant}{id}", name, f"u{id}@example.org", (self.groups or {}).get(id),
             self.number(self.grades.get(id)), self.number(self.maximum),
             "No" if id in self.locked else "Yes", "4 January" if id in self.grades else "-",
             self.comments.get(id, "")]
            for id, name in self.people.items()]
        return rows if self.groups else [row[:3] + row[4:] for row in rows]

    def download(self, path):
        return save(path, self.rows(), "utf-8-sig", quoting=csv.QUOTE_ALL, lineterminator="\n")

    def upload(self, path):
        """Gives the numbers of the participants on the sheet."""
        header, *rows = rows_of(path)
        assert all(len(row) == len(header) for row in rows)
        assert '\\"' not in path.read_text(encoding="utf-8"), "Moodle reads it as an escape"
        identifier, _, _, _, grade, _, _, modified, comments = self.headings
        assert {identifier, grade, modified} <= set(header)
        seen = []
        for row in (dict(zip(header, row)) for row in rows):
            id = int(row[identifier][len(self.participant):])
            seen.append(id)
            if row[grade] and id not in self.locked:
                value = float(re.match(r"[\d.]*", row[grade].replace(self.point, "."))[0] or 0)
                if value <= self.maximum:
                    self.grades[id] = value
            if comments in row:
                self.comments[id] = row[comments]
        return seen

    def upload_feedback(self, path):
        with zipfile.ZipFile(path) as archive:
            for entry in archive.namelist():
                person, id, kind, plugin, name = entry.split("_", 4)
                assert (kind, plugin) == ("assignfeedback", "file")
                assert person[0] not in ".~" and "/" not in entry and int(id) in self.people
                self.files.setdefault(int(id), {})[name] = archive.read(entry).decode()
