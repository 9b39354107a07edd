"""Runs doctest examples against a student's Python, inside the sandbox.

It is told each example's source and never its expected output: what the example prints goes to the
judge, which compares it. All that it says may be forged by the code that it runs.

    server     the requests and their replies
    forking    starts once for a whole class, as translation compiles its examples once
    containment says when one process may serve several sessions in turn
    examples   runs one example as doctest would, and causes explains its exception
    modules    imports the student's files, with set_aside and outline for those that do not compile
    rewriting  adds to code the hooks that the rest need
    watch      evidence for rules, with calls, declared and laziness
    stand_ins  the reference's answers in place of other parts' functions
"""
