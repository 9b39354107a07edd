def maxims(ita, itb):
    for a, b in zip(ita, itb):
        yield a if a - b > 0 else b
