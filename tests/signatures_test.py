"""The student chooses the signature: any reasonable one is called, and only a wrong one costs."""

import pytest
from conftest import Grader

INCLUDES = "".join(f"#include <{name}>\n" for name in """
    deque functional list map numeric optional set span string string_view tuple unordered_map
    unordered_set vector""".split()) + "using namespace std;\n"

# Each kind of function: its examples, and then ways to write it. Both call it `F`.
TOTAL = ">>> F([1, 2, 3], 10)\n16\n>>> F([], 4)\n4\n"
SUM = "{ for (auto x : xs) n += x; return n; }"
BIG = ">>> F(5000000000)\n10000000000\n>>> F(-3)\n-6\n"
GROW = ">>> xs = [1, 2]\n>>> F(xs, [3])\n>>> xs\n[4, 2]\n"
SWAP = ">>> F((1, 'a'))\n('a', 1)\n"
KEYS = ">>> F({'b': 2, 'a': 1}, {1})\n{'a': 1}\n"
KEEP = "{ erase_if(d, [&](auto& e) { return !s.count(e.second); }); return d; }"
FIND = ">>> F('casa', 's', [1])\n3\n"
NEGATE = ">>> F([True, False], True)\n[False, True]\n"
FLIP = "{ vector<bool> r; for (bool x : xs) r.push_back(x != on); return r; }"
MAYBE = ">>> F(None)\n0\n>>> F(3)\n>>> F(0)\n1\n"

FUNCTIONS = {
    "by_value": (TOTAL, f"int F(vector<int> xs, int n) {SUM}"),
    "by_constant": (TOTAL, f"int F(const vector<int>& xs, int n) {SUM}"),
    "by_reference": (TOTAL, f"int& F(vector<int>& xs, int& n) {SUM}"),
    "by_rvalue": (TOTAL, f"int F(vector<long>&& xs, int&& n) {SUM}"),
    "unsigned_types": (TOTAL, f"size_t F(vector<unsigned> xs, size_t n) noexcept {SUM}"),
    "a_deque": (TOTAL, f"long F(const deque<long>& xs, long n) {SUM}"),
    "a_list": (TOTAL, f"int F(list<int> xs, short n) {SUM}"),
    "a_span": (TOTAL, f"long F(span<const long> xs, long n) {SUM}"),
    "defaults": (TOTAL, f"long F(vector<long> xs, long n, int = 0, string = {{}}) {SUM}"),
    "a_template": (TOTAL, f"template <class T> T F(const vector<T>& xs, T n) {SUM}"),
    "all_auto": (TOTAL, f"auto F(const auto& xs, auto n) {SUM}"),
    "generic_lambda": (TOTAL, f"auto F = [](auto&& xs, int n) {SUM};"),
    "internal": (TOTAL, f"static inline int F(vector<int> xs, int n) {SUM}"),
    "anonymous": (TOTAL, f"namespace {{ int F(vector<int> xs, int n) {SUM} }}"),
    "big": (BIG, "long long F(long long n) { return 2 * n; }"),
    "big_lambda": (BIG, "const auto F = [](long long n) { return 2 * n; };"),
    "big_function": (BIG, "function<long(long)> F = [](long n) { return 2 * n; };"),
    "big_with_helper": (BIG, "long F(long n, int k) { return k * n; }\n"
                             "long F(long n) { return F(n, 2); }"),
    "big_overloads": (BIG, "string F(string s) { return s; }\nlong F(long n) { return 2 * n; }"),
    "big_template": (BIG, "template <class T> T F(T n) { return 2 * n; }"),
    "big_items": (">>> F([5000000000], 1)\n5000000001\n",
                  f"auto F(const auto& xs, auto) {{ long n = 1; {SUM} }}"),
    "only_small": (TOTAL, "auto F(const auto& xs, auto n) { const vector<int>& v = xs;"
                          " return accumulate(v.begin(), v.end(), max(n, 0)); }"),
    "only_small_defined": (">>> F(1)\n2\n", "int F(long long);\nint F(int n) { return 2 * n; }"),
    "a_float": (">>> F(0.5, 1)\n1.5\n", "float F(float x, long double y) { return x + y; }"),
    "nested": (">>> F({'a': [(1, 2.5)]})\n[{1}]\n",
               "deque<unordered_set<long>> F(unordered_map<char, list<tuple<size_t, float>>> d) {"
               " return {{(long)get<0>(d['a'].front())}}; }"),
    "a_bit": (">>> F([True])\nTrue\n", "auto F(vector<bool>& xs) { return xs[0]; }"),
    "biggest": (">>> F(18446744073709551615)\n18446744073709551614\n",
                "unsigned long long F(unsigned long long n) { return n - 1; }"),
    "overloads": (">>> F(1)\n'int'\n>>> F('a')\n'str'\n>>> F([1])\n'list'\n",
                  'string F(int) { return "int"; } string F(double) { return "float"; }\n'
                  'string F(char) { return "char"; } string F(string) { return "str"; }\n'
                  'const char* F(vector<int>) { return "list"; }'),
    "changes": (GROW, "void F(vector<long>& xs, vector<long>&& ys) { xs[0] += ys[0]; }"),
    "changes_a_span": (GROW, "bool F(span<int> xs, deque<int> ys) { return xs[0] += ys[0]; }"),
    "a_pair": (SWAP, "pair<string, int> F(pair<int, string> p) { return {p.second, p.first}; }"),
    "a_tuple": (SWAP, "auto F(const tuple<long, char>& p) { return tie(get<1>(p), get<0>(p)); }"),
    "ordered": (KEYS, f"auto F(map<string, int> d, const set<int>& s) {KEEP}"),
    "unordered": (KEYS, f"auto F(unordered_map<string, long> d, unordered_set<long> s) {KEEP}"),
    "views": (FIND, "int F(string_view s, char c, vector<long> n) { return s.find(c) + n[0]; }"),
    "c_string": (FIND, "int F(string s, const char* c, deque<int> n) { return s.find(c) + n[0]; }"),
    "bools": (NEGATE, f"auto F(const vector<bool>& xs, bool on) {FLIP}"),
    "ints_for_bools": (NEGATE, f"auto F(vector<int> xs, int on) {FLIP}"),
    "int_for_bool": (">>> F(2)\nTrue\n>>> F(3)\nFalse\n", "int F(int n) { return n % 2 == 0; }"),
    "maybe": (MAYBE, "optional<long> F(optional<long> n) {"
                     " if (n == 3) return {}; return n.has_value(); }"),
    "same_double": ("".join(f">>> F({x})\n{x}\n" for x in [
        0.1 + 0.2, 3.14159265358979, -0.0, 5e-324, 2.2250738585072014e-308, 1.7976931348623157e308])
        + "".join(f">>> F(float('{x}'))\n{x}\n" for x in ["inf", "-inf", "nan"]),
        "double F(double x) { return x; }"),
    "double_bits": (">>> F(-0.0)\n9223372036854775808\n>>> F(5e-324)\n1\n"
                    ">>> F(0.30000000000000004)\n4599075939470750516\n",
                    "auto F(double x) { return __builtin_bit_cast(unsigned long, x); }"),
}


def failures(results, student, part):
    return [check for check in results.checks(student, part) if check["verdict"] != "passed"]


@pytest.fixture(scope="module")
def functions(tmp_path_factory, cache_home):
    grader = Grader(tmp_path_factory.mktemp("functions"), cache_home)
    examples, code = ("\n".join(texts[i].replace("F(", f"{name}(").replace("F =", f"{name} =")
                                for name, texts in FUNCTIONS.items()) for i in (0, 1))
    main = 'int main() { throw "never run"; }'
    return grader.grade(grader.assignment(examples), {"anna": INCLUDES + code + main})


@pytest.mark.parametrize("name", FUNCTIONS)
def test_any_reasonable_function_is_called(functions, name):
    assert functions.parts("anna")[name] == (1, "passed"), failures(functions, "anna", name)


CLASS_EXAMPLES = """
    >>> b = Box('a', [1, 2])
    >>> b.label, b.items, b.weight
    ('a', [1, 2], 0)
    >>> b.label = 'new'
    >>> b.items = [3, 4]
    >>> b.weight = 7
    >>> b.label, b.items, b.weight  # grader: part=attributes
    ('new', [3, 4], 7)
    >>> c = Box('c', [1, 2])
    >>> c[0] = 5
    >>> c[0], len(c), list(c)  # grader: part=items
    (5, 2, [5, 2])
    >>> Box('d', [1, 2]).total(1)  # grader: part=method
    4
    >>> print(Box('e', [1]))  # grader: part=printing
    box e
    >>> Box('f', [1]) + Box('g', [2]) == Box('fg', [1, 2])  # grader: part=operators
    True
    >>> isinstance(Crate('h'), Box), isinstance(Box('i', [1]), Crate)  # grader: part=kinds
    (True, False)
"""

CLASS_INTERFACE = """
    Box.__init__(label: str, items: list[int]); Box.label: str; Box.items: list[int];
    Box.weight: int; Box.__getitem__(i: int) -> int; Box.__setitem__(i: int, x: int) -> None;
    Box.__len__() -> int; Box.__iter__() -> iter[int]; Box.total(n: int) -> int;
    Box.__str__() -> str; Box.__add__(o: Box) -> Box; Box.__eq__(o: Box) -> bool;
    Crate.__init__(label: str)"""

TIDY = """
    #include <iostream>
    #include <vector>
    struct Box {
      std::string label;
      std::vector<int> items;
      int weight = 0;
      Box(std::string l, const std::vector<int>& xs) : label(l), items(xs) {}
      int get(int i) const { return items[i]; }
      void set(int i, int x) { items[i] = x; }
      int size() const { return items.size(); }
      auto begin() const { return items.begin(); }
      auto end() const { return items.end(); }
      int total(int n) const { for (int x : items) n += x; return n; }
      bool operator==(const Box&) const = default;
    };
    std::ostream& operator<<(std::ostream& out, const Box& b) { return out << "box " << b.label; }
    Box operator+(Box a, const Box& b) { a.items.push_back(b.items[0]); a.label += b.label;
                                         return a; }
    struct Crate : Box { explicit Crate(std::string l) : Box(l, {}) {} };
"""

LOOSE = """
    #include <deque>
    #include <iostream>
    using namespace std;
    class Box {
     public:
      string label;
      deque<long> items;
      size_t weight{};
      Box() {}
      Box(string_view l, deque<long>&& xs, int = 0) : label(l), items(xs) {}
      long& operator[](size_t i) { return items[i]; }
      size_t size() { return items.size(); }
      auto begin() { return items.begin(); }
      auto end() { return items.end(); }
      long total(long n, size_t i) { return i == size() ? n : total(n + items[i], i + 1); }
      long total(long n) { return total(n, 0); }
      bool operator==(Box& o) { return label == o.label && items == o.items; }
      Box operator+(Box& o) { return Box(label + o.label, {items[0], o[0]}); }
      friend ostream& operator<<(ostream& out, Box& b) { return out << "box " << b.label; }
    };
    struct Crate : public Box { Crate(const char*) {} };
"""

TOTAL_METHOD = "int total(int n) const { for (int x : items) n += x; return n; }"
CLASSES = {
    "tidy": (TIDY, {}),
    "loose": (LOOSE, {}),
    "no_method": (TIDY.replace(TOTAL_METHOD, ""), {"method": "missing"}),
    "prototype": (TIDY.replace(TOTAL_METHOD, "int total(int n) const;"), {"method": "missing"}),
    "private": (TIDY.replace(TOTAL_METHOD, f"private: {TOTAL_METHOD} public:"),
                {"method": "compile_error"}),
    "no_subclass": (TIDY[:TIDY.index("struct Crate")], {"kinds": "missing"}),
}


def lost(results, student):
    return {part: verdict for part, (_, verdict) in results.parts(student).items()
            if verdict != "passed"}


def declaring(interface):
    return [word for each in interface.split(";") for word in ("--declare", each.strip())]


@pytest.fixture(scope="module")
def classes(tmp_path_factory, cache_home):
    grader = Grader(tmp_path_factory.mktemp("classes"), cache_home)
    assignment = grader.assignment(CLASS_EXAMPLES, *declaring(CLASS_INTERFACE))
    return grader.grade(assignment, {name: code for name, (code, _) in CLASSES.items()})


@pytest.mark.parametrize("student", CLASSES)
def test_a_class_loses_only_what_it_lacks(classes, student):
    assert lost(classes, student) == CLASSES[student][1]


GENERATOR_EXAMPLES = """
    >>> from itertools import count, islice
    >>> list(upto(3))
    [0, 1, 2]
    >>> list(islice(doubled(count()), 3))
    [0, 2, 4]
    >>> list(doubled(doubled(upto(3))))
    [0, 4, 8]
    >>> total(doubled(iter([1, 2])))
    6
"""

GENERATORS = """
    #include "generator.hpp"
    Generator<int> upto(int n) {{ for (int i = 0; i < n; ++i) co_yield i; }}
    {0} {{ for (auto x : xs) co_yield 2 * x; }}
    {1} {{ int sum = 0; for (auto x : xs) sum += x; return sum; }}
"""


def test_generators_are_taken_and_returned(grader):
    heads = {
        "plain": ("Generator<int> doubled(Generator<int> xs)", "int total(Generator<int> xs)"),
        "wide": ("Generator<long> doubled(Generator<long> xs)", "int total(Generator<long>&& xs)"),
        "borrowed": ("Generator<int> doubled(Generator<int>& xs)",
                     "int total(const Generator<int>& xs)"),
        "generic": ("template <class T> Generator<T> doubled(Generator<T> xs)",
                    "int total(auto&& xs)"),
    }
    assignment = grader.assignment(GENERATOR_EXAMPLES, *declaring(
        "upto(n: int) -> iter[int]; doubled(xs: iter[int]) -> iter[int];"
        "total(xs: iter[int]) -> int"))
    results = grader.grade(assignment, {name: GENERATORS.format(*heads[name]) for name in heads})
    assert {name: lost(results, name) for name in heads} == {name: {} for name in heads}


LIBRARY = "#include <numeric>\nusing namespace std;\n"
LACKING = {
    "absent": ("", "missing"),
    "prototype": ("int gcd(int a, int b);", "missing"),
    "static_prototype": ("static int gcd(int a, int b);", "missing"),
    "librarys": (LIBRARY + "// To do: gcd", "missing"),
    "borrowed": ("#include <numeric>\nusing std::gcd;", "missing"),
    "only_a_method": (LIBRARY + "struct Maths { int gcd(); }; int Maths::gcd() { return 0; }",
                      "missing"),
    "another_twice": ("struct N { int twice(int); };\nint gcd(int, int) { return N().twice(1); }",
                      "compile_error"),
    "too_few": ("\n\nint gcd(int a) { return a; }", "compile_error"),
    "wrong_type": ("\n\nint gcd(int* a, int* b) { return 2; }", "compile_error"),
    "wrong_result": ("struct R {};\n\nR gcd(int a, int b) { return {}; }", "compile_error"),
}


@pytest.fixture(scope="module")
def lacking(tmp_path_factory, cache_home):
    grader = Grader(tmp_path_factory.mktemp("lacking"), cache_home)
    twice = "\nint twice(int n) { return 2 * n; }\n"
    return grader.grade(grader.assignment(">>> gcd(4, 6)\n2\n>>> twice(2)\n4\n"),
                        {name: code + twice for name, (code, _) in LACKING.items()})


@pytest.mark.parametrize("student", LACKING)
def test_a_function_that_cannot_be_called_costs_only_its_part(lacking, student):
    assert lacking.parts(student) == {"gcd": (0, LACKING[student][1]), "twice": (1, "passed")}


@pytest.mark.parametrize("student", ["too_few", "wrong_type", "wrong_result"])
def test_a_wrong_signature_is_shown_at_the_students_line(lacking, student):
    assert "m.cpp:3" in str(lacking.checks(student, "gcd"))


def test_a_result_of_another_type_is_told_the_signature(grader):
    results = grader.grade(grader.assignment(">>> twice(2)\n4\n"), {
        "text": "#include <string>\nstd::string twice(int n) { return std::to_string(2 * n); }",
        "number": "long twice(int n) { return n; }"})
    assert "Expected:\n    int twice(int " in results.checks("text", "twice")[0]["hints"][0]
    assert "Expected:" not in str(results.checks("number", "twice")[0].get("hints"))
