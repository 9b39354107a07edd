"""What ordinary code does with files in its own working folder works in the sandbox."""

PYTHON = {
    "copy": "shutil.copy('a', 'b'); return int(open('b').read())",
    "copy2": "os.mkdir('d'); shutil.copy2('a', 'd'); shutil.copytree('d', 'e'); "
             "shutil.move('e/a', 'b'); shutil.rmtree('d'); return int(open('b').read())",
    "sqlite": "db = sqlite3.connect('x.db'); db.execute('create table t (n)'); "
              "db.execute('insert into t values (?)', (n,)); db.commit(); db.close(); "
              "return sqlite3.connect('x.db').execute('select n from t').fetchone()[0]",
    "sqlite-wal": "db = sqlite3.connect('x.db'); db.execute('pragma journal_mode=wal'); "
                  "db.execute('create table t (n)'); db.commit(); return n",
    "touch": "pathlib.Path('a').touch(); os.chmod('a', 0o600); fcntl.flock(open('a'), 2); return n",
    "limits": "resource.setrlimit(resource.RLIMIT_STACK, (-1, -1)); return n",
}

CPP = """
    #include <filesystem>
    #include <fstream>
    int same(int n) {
      std::ofstream("a") << n;
      std::filesystem::copy_file("a", "b");
      std::filesystem::permissions("b", std::filesystem::perms::owner_all);
      int read = 0;
      std::ifstream("b") >> read;
      return read;
    }
"""


def test_harmless_calls_succeed(grader):
    students = {name: {"m.py": f"""
        import fcntl, os, pathlib, resource, shutil, sqlite3
        def same(n):
            pathlib.Path('a').write_text(str(n))
            {body}
    """} for name, body in PYTHON.items()}
    results = grader.grade(grader.assignment(">>> from m import same\n>>> same(7)\n7\n"),
                           {**students, "cpp": CPP})
    assert {name: student["score"] for name, student in results.students.items()} == dict.fromkeys(
        [*PYTHON, "cpp"], 1)
