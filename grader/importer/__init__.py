"""Doctest texts to an assignment's JSON. `pipeline.py` is the map: it runs each stage in turn."""
