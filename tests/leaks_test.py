"""The rule `no_leaks` costs its penalty for a leak or a memory error, and never for right code."""

import json
import subprocess

import pytest
from conftest import write
from programs import edit, read, trials, verdicts

RULE = {"rules": [{"rule": "no_leaks", "penalty": 0.25}]}


def findings(results, student):
    """All that the teacher is told about a student."""
    return json.dumps(results.record(student))


def page(results, student):
    return (results.folder / "pages" / f"{student}.html").read_text()


STACK_TESTS = """
    >>> from m import Stack, total, shout
    >>> s = Stack()
    >>> s.push('a word that is too long to be stored in place'); s.push('b'); s.push('c')
    >>> s.pop()
    'c'
    >>> s.size()
    2
    >>> Stack().pop()
    Traceback (most recent call last):
    IndexError: empty
    >>> t = Stack()
    >>> t.push('x'); t.push('y'); t.pop()
    'y'
    >>> total(t)
    1
    >>> shout('hey')
    'hey!'
"""

HIDDEN_TESTS = """
    >>> from m import shout
    >>> shout('a secret')
    'a secret!'
"""

STACK = """\
#include <cstring>
#include <stdexcept>
#include <string>
class Stack {
  struct Node { std::string word; Node* next; };
  Node* top = nullptr;
 public:
  ~Stack() { while (top) pop(); }
  void push(std::string word) { top = new Node{std::move(word), top}; }
  std::string pop() {
    if (!top) throw std::out_of_range("empty");
    Node* old = top;
    std::string word = old->word;
    top = old->next; delete old;
    return word;
  }
  int size() const { int n = 0; for (Node* p = top; p; p = p->next) ++n; return n; }
};
int total(const Stack& s) { static int* cache = new int; return *cache = s.size(); }
char* shout(std::string word) {
  char* text = new char[word.size() + 2];
  return std::strcat(std::strcpy(text, word.c_str()), "!");
}
"""

PYTHON_STACK = """
    class Stack:
        def __init__(self): self.words = []
        def push(self, word): self.words.append(word)
        def size(self): return len(self.words)
        def pop(self):
            if not self.words: raise IndexError("empty")
            return self.words.pop()
    def total(s): return s.size()
    def shout(word): return word + "!"
"""


def stack_with(old, new):
    assert old in STACK
    return STACK.replace(old, new)


@pytest.fixture(scope="module")
def stacks(shared_grader):
    hidden = write(shared_grader.folder / "hidden.txt", HIDDEN_TESTS)
    assignment = shared_grader.assignment(
        STACK_TESTS, "--hidden", hidden,
        parts={name: {**RULE, "points": 1} for name in ("Stack", "total", "shout")})
    return shared_grader.grade(assignment, {
        "right": STACK,
        "python": {"m.py": PYTHON_STACK},
        "no_destructor": stack_with("while (top) pop();", ""),
        "pop_leaks": stack_with("delete old;", ""),
        "misuses": stack_with("top = old->next; delete old;", "delete old; top = old->next;")
        .replace("static int* cache", "int* cache")
        .replace("char* text =", "if (word.size() > 3) new int;\n  char* text ="),
    })


def scores(results, student):
    return {name: score for name, (score, _) in results.parts(student).items()}


@pytest.mark.parametrize("student", ["right", "python"])
def test_caches_exceptions_and_returned_pointers_are_no_leaks(stacks, student):
    assert scores(stacks, student) == {"Stack": 1, "total": 1, "shout": 1}


@pytest.mark.parametrize("student", ["no_destructor", "pop_leaks"])
def test_a_leak_costs_only_the_part_that_lost_the_block(stacks, student):
    assert stacks.parts(student) == {
        "Stack": (0.75, "rule_broken"), "total": (1, "passed"), "shout": (1, "passed")}
    assert "m.cpp:9: the memory that this line allocates" in page(stacks, student)


def test_a_memory_error_breaks_the_rule_and_a_hidden_check_stays_hidden(stacks):
    assert scores(stacks, "misuses")["Stack"] == 0.75
    assert scores(stacks, "misuses")["shout"] == 0.75
    assert "m.cpp:14: this line uses memory that has already been freed" in page(stacks, "misuses")
    assert "a secret" in findings(stacks, "misuses")
    assert "a secret" not in page(stacks, "misuses")


def test_another_parts_destructor_costs_nothing(grader):
    assignment = grader.assignment("""
        >>> from m import Box, Scale
        >>> Scale().weigh(Box(3))
        3
        >>> Box(4).weight()
        4
    """, parts={"Box": {**RULE, "points": 1}, "Scale": {**RULE, "points": 1}})
    results = grader.grade(assignment, {"ada": """
        struct Box { int* w; Box(int n) : w(new int(n)) {} int weight() const { return *w; } };
        struct Scale { int weigh(const Box& box) { return box.weight(); } };
    """})
    assert scores(results, "ada") == {"Box": 0.75, "Scale": 1}


def test_returning_a_pointer_to_a_member_does_not_excuse_its_leak(grader):
    assignment = grader.assignment(">>> from m import Name\n>>> Name('ada').text()\n'ada'\n",
                                   parts={"Name": {**RULE, "points": 1}})
    results = grader.grade(assignment, {"ada": """
        #include <cstring>
        struct Name {
          char* p;
          Name(const char* text) : p(strdup(text)) {}
          const char* text() const { return p; }
        };
    """})
    assert results.parts("ada") == {"Name": (0.75, "rule_broken")}


TIDY = r"""
#include <pthread.h>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <locale>
#include <map>
#include <memory>
#include <stdexcept>
#include <thread>
#include <vector>
struct Commas : std::numpunct<char> {};
struct Item { ~Item() {} };
std::vector<std::unique_ptr<int>> owned;
thread_local std::vector<int> scratch;
thread_local int* kept;
Item* none = new Item[0];
int* middle = new int[9] + 4;
void leave(int n) {
  std::vector<int> numbers(100);
  auto one = std::make_unique<int>();
  int* raw = new int;
  if (n == 2) std::exit(0);
  try { throw std::runtime_error("why"); } catch (...) { if (n == 3) std::exit(0); }
  delete raw;
}
int main() {
  std::ios::sync_with_stdio(false);
  std::cout.imbue(std::locale(std::cout.getloc(), new Commas));
  std::locale::global(std::locale("C"));
  static auto* cache = new std::map<int, std::string>{{1, std::string(99, 'x')}};
  owned.push_back(std::make_unique<int>(cache->size()));
  kept = new int;
  scratch.resize(9);
  for (int i = 0; i < 4; ++i) std::thread([] { scratch.resize(9); }).join();
  pthread_key_t key;
  for (int i = 0; i < 40; ++i) pthread_key_create(&key, nullptr);
  pthread_setspecific(key, new int);
  std::fputs(std::strerror(12345), std::fopen("log", "w"));
  setenv("A", "b", 1);
  putenv(strdup("LC_ALL=C"));
  std::string text(99, 'y');
  int n;
  std::cin >> n;
  std::cout << n << std::endl;
  leave(n);
}
"""

C_PROGRAM = """\
#include <stdio.h>
#include <stdlib.h>
int open, close;
int read(void) { int n; scanf("%d", &n); return n; }
int main(void) {
  int* p = malloc(sizeof *p);
  *p = read();
  printf("%d\\n", *p);
  END
}
"""

THREAD_LEAKS = """\
#include <cstdio>
#include <thread>
int main() {
  int n;
  std::scanf("%d", &n);
  for (int i = 0; i < 5000; ++i) std::fputs("debugging\\n", stderr);
  std::thread([] { new int; }).join();
  std::printf("%d\\n", n);
}
"""


@pytest.fixture
def echo(grader):
    trials(grader.folder / "echo", {str(n): (f"{n}\n", f"{n}\n") for n in (1, 2, 3)})
    grader.run("import", "echo", "-o", "a")
    return grader.folder / "a"


def c_program(end):
    return {"echo.c": C_PROGRAM.replace("END", end)}


def test_whole_programs(grader, echo):
    edit(echo, parts=[{**read(echo)["parts"][0], **RULE, "points": 1}])
    source = write(grader.folder / "built.c", c_program("free(p);")["echo.c"])
    subprocess.run(["gcc", "-w", source, "-o", grader.folder / "built"], check=True)
    results = grader.grade(echo, {
        "tidy": TIDY,
        "frees": c_program("free(p);"),
        "exits": c_program("exit(0);"),
        "python": {"echo.py": "print(input())"},
        "leaks": c_program("if (*p != 3) free(p);"),
        "loses_then_exits": c_program("free(p); p = malloc(1); p = NULL; exit(0);"),
        "overruns": c_program("p[1] = 0; free(p);"),
        "thread_leaks": THREAD_LEAKS,
        "sanitizers_too_costly": c_program(
            "\n#ifdef __SANITIZE_ADDRESS__\nfor (;;) putchar('x');\n#endif\nfree(p);"),
        "cannot_sanitize": c_program("\n#ifdef __SANITIZE_ADDRESS__\n#error\n#endif\nfree(p);"),
        "executable": {"echo": (grader.folder / "built").read_bytes()},
    }, file="echo.cpp")
    full, broken, pending = (1, "passed"), (0.75, "rule_broken"), (None, "pending")
    assert {name: results.parts(name)["echo"] for name in results.students} == {
        "tidy": full, "frees": full, "exits": full, "python": full, "sanitizers_too_costly": full,
        "leaks": broken, "loses_then_exits": broken, "overruns": broken, "thread_leaks": broken,
        "cannot_sanitize": pending, "executable": pending}
    assert "echo.c:6: the memory that this line allocates" in page(results, "leaks")
    assert "echo.c:9: this line reads or writes outside" in page(results, "overruns")
    assert "echo.cpp:7: the memory that this line allocates" in page(results, "thread_leaks")


def test_the_teachers_own_sanitizer_flag_finds_leaks(grader, echo):
    edit(echo, program={"flags": {"c": ["-fsanitize=address"]}})
    results = grader.grade(echo, {
        "frees": c_program("free(p);"),
        "leaks": c_program("int* volatile escapes = p; (void)escapes;"),
    })
    assert verdicts(results) == {"frees": "passed", "leaks": "runtime_error"}
    assert "echo.c:6: the memory that this line allocates" in findings(results, "leaks")
    assert "ERROR: leak" not in findings(results, "leaks")
