"""Imports whole programs: folders of inputs and answers, and Kattis problem packages.

    folders, packages   each kind of source, read into a Problem
    settings, scoring, sources   a package's YAML, its test groups as parts, and its programs
    files      finding files
    merging    a Problem, added to what the teacher already has
    staging    its files, written into the draft
"""
