"""Seeded programs in C, C++ and Python, as unrelated students might write them, and disguises.

A program is a list of functions, each (name, parameters, statements). A statement is a tuple that
starts with its kind. In its text, `$3` is a name, which is chosen when the program is written out.
"""

import ast
import random
import re

SUFFIXES = {"c": ".c", "cpp": ".cpp", "python": ".py"}
WORDS = "i j k n m x y s total count best aux res value size acc low high step left right".split()
BLOCKS = ("if", "while", "for")


def invent(chance, functions=3):
    """Its pieces come from a small stock, so that any two programs have some in common."""
    def value(names):
        a, b = chance.choice(names), chance.choice(names)
        number = chance.choice([1, 2, 2, 3, 10])
        return chance.choice([a, f"{a} + {number}", f"{a} - {b}", f"{a} * {b}", f"{a} % {number}",
                              f"({a} + {b}) * {number}", f"abs({a} - {number})"])

    def test(names):
        return f"{value(names)} {chance.choice(['<', '>', '==', '!=', '<='])} {value(names)}"

    def block(names, depth):
        body = []
        for _ in range(chance.randint(1, 3) if depth else 4):
            kind = chance.choice(["set", "add", "add", "print", *BLOCKS * (depth < 2)])
            if kind == "for":
                counter = f"${next(numbers)}"
                body.append((kind, counter, value(names), block([*names, counter], depth + 1)))
            elif kind in BLOCKS:
                body.append((kind, test(names), block(names, depth + 1)))
            elif kind == "print":
                body.append((kind, value(names)))
            else:
                body.append((kind, chance.choice(names[2:4]), value(names)))
        return body

    numbers = iter(range(10_000))
    program = []
    for _ in range(functions):
        name, *names = (f"${next(numbers)}" for _ in range(5))
        start = [("new", each, value(names[:2])) for each in names[2:]]
        end = ("return", f"{names[2]} + {names[3]}")
        program.append((name, names[:2], [*start, *block(names, 0), end]))
    calls = [("print", f"{name}({chance.randint(1, 9)}, 2)") for name, _, _ in program]
    return [*program, ("main", [], calls)]


def edit_blocks(program, edit):
    def visit(body):
        return edit([(*each[:-1], visit(each[-1])) if each[0] in BLOCKS else each for each in body])
    return [(name, parameters, visit(body)) for name, parameters, body in program]


def reordered(program, chance):
    """Shuffles the functions, and swaps neighbours if neither changes what the other mentions."""
    def swap(body):
        for at in range(len(body) - 1):
            a, b = body[at:at + 2]
            if {a[0], b[0]} <= {"new", "set", "add"} and a[1] not in str(b) and b[1] not in str(a):
                body[at:at + 2] = b, a
        return body
    return edit_blocks(chance.sample(program[:-1], len(program) - 1) + program[-1:], swap)


def with_dead_code(program, chance, kinds=("unused", "twin", "never", "loop", "idle", "uncalled")):
    """Puts dead code before every statement."""
    numbers = iter(range(20_000, 10**6))

    def dead(statement):
        name = f"${next(numbers)}"
        simple = statement if statement[0] in ("set", "add", "new") else ("set", name, "1")
        return {
            "unused": [("new", name, str(chance.randrange(99))), ("add", name, "2")],
            "twin": [("new", name, simple[2])],
            "never": chance.choice([
                [("if", chance.choice(["0", "1 > 2", "0 != 0"]), [statement])],
                [("new", name, "3"), ("while", f"{name} > 7", [statement])]]),
            "loop": [("new", name, "0"), ("for", f"${next(numbers)}", "9", [("add", name, "1")])],
            "idle": [("set", simple[1], simple[1])] if statement[0] in ("set", "add") else [],
            "uncalled": [],
        }[chance.choice(kinds)]

    padded = edit_blocks(program, lambda body: [it for each in body for it in [*dead(each), each]])
    if "uncalled" in kinds:
        shifted = re.sub(r"\$(\d+)", r"$1000\1", repr(invent(chance, 2 * len(program))[:-1]))
        padded = ast.literal_eval(shifted) + padded
    return padded


def written(program, language, chance):
    """With names, layout, comments and idioms of the writer's own."""
    is_python = language == "python"
    indent = chance.choice(["  ", "    ", "\t"])
    brace = chance.choice([" {", "\n{"])
    has_while, has_braces, is_tight = (chance.random() < 0.3 for _ in range(3))
    increase = chance.choice(["{0} += {1}", "{0} = {0} + {1}"])
    show = {"python": "print({})", "c": 'printf("%d\\n", {})',
            "cpp": chance.choice(["cout << ({}) << endl", "std::cout << ({}) << std::endl"])}
    lines = []

    def put(depth, text):
        if chance.random() < 0.1:
            lines.append(f"{indent * depth}{'#' if is_python else '//'} {chance.choice(WORDS)}")
        lines.append(indent * depth + text)

    def put_block(depth, head, body, is_bare=False):
        put(depth, head + (":" if is_python else "" if is_bare else brace))
        for statement in body:
            put_statement(depth + 1, *statement)
        if not is_python and not is_bare:
            put(depth, "}")

    def put_statement(depth, kind, *parts):
        if kind not in BLOCKS:
            form = {"new": "{} = {}" if is_python else "int {} = {}", "set": "{} = {}",
                    "add": increase, "print": show[language], "return": "return {}"}[kind]
            put(depth, form.format(*parts) + ("" if is_python else ";"))
        elif kind != "for":
            is_bare = not has_braces and len(parts[1]) == 1 and parts[1][0][0] in ("set", "add")
            head = f"{kind} {parts[0]}" if is_python else f"{kind} ({parts[0]})"
            put_block(depth, head, parts[1], is_bare)
        elif is_python:
            put_block(depth, "for {} in range({})".format(*parts), parts[2])
        elif has_while:
            put_statement(depth, "new", parts[0], "0")
            put_statement(depth, "while", "{} < {}".format(*parts),
                          [*parts[2], ("add", parts[0], "1")])
        else:
            put_block(depth, "for (int {0} = 0; {0} < {1}; ++{0})".format(*parts), parts[2])

    for name, parameters, body in program:
        typed = ", ".join(each if is_python else f"int {each}" for each in parameters)
        put_block(0, f"{'def' if is_python else 'int'} {name}({typed})", body)
    names = {}
    text = re.sub(r"\$\d+", lambda found: names.setdefault(
        found[0], f"{chance.choice(WORDS)}{len(names)}"), "\n".join(lines) + "\n")
    if is_tight:
        text = re.sub(r" ([=<>*%]|[=!<+]=) ", r"\1", text)
    return {"c": "#include <stdio.h>\n#include <stdlib.h>\n{}", "python": "{}main()\n",
            "cpp": "#include <iostream>\nusing namespace std;\n{}"}[language].format(text)


def invent_class(size, copies, language, seed, disguise=lambda program, _: program, functions=3):
    """Each student's code, and the pairs of which one has disguised the other's."""
    chance = random.Random(seed)
    programs = [invent(chance, functions) for _ in range(size - copies)]
    programs += [disguise(program, chance) for program in programs[:copies]]
    ids = [f"s{number:04}" for number in chance.sample(range(size), size)]
    code = {id: written(program, language, chance) for id, program in zip(ids, programs)}
    return code, {frozenset(pair) for pair in zip(ids, ids[size - copies:])}


def fully_disguised(program, chance):
    return with_dead_code(reordered(program, chance), chance)


def average_precision(pairs, wanted):
    """Of the pairs that `grader similar --json` prints. A tie counts against the ranking."""
    hits = [hit for _, hit in sorted(
        (-pair["score"], frozenset((pair["a"], pair["b"])) in wanted) for pair in pairs)]
    places = [place for place, hit in enumerate(hits, 1) if hit]
    return sum(found / place for found, place in enumerate(places, 1)) / len(wanted)
