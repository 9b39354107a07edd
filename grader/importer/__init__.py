"""Converts doctests to an assignment's JSON. Start at `pipeline.py`, which runs each stage."""
