"""Runs doctest examples against a student's Python, inside the sandbox.

The harness gets each example's source, but neither its expected output nor the constants that it
compares a result with: the judge makes those comparisons. The student's code could forge any reply.

    server     the requests and their replies
    forking    starts Python once for a whole class; translation compiles each example once
    containment says when one process may serve several sessions in turn
    examples   runs one example as doctest would, and causes explains its exception
    output     tells what the example writes from what the student's code prints
    comparing  makes the example's comparisons, except those that withholding leaves to the judge
    modules    imports the student's files without their trial_code; set_aside and outline are for
               those that do not compile
    rewriting  adds to code the hooks that the rest need
    watch      evidence for rules, with calls, declared and laziness
    stand_ins  the reference's answers in place of other parts' functions
"""
