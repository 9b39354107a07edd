def indexos(ln, x):
    if x not in ln:
        return []
    i = len(ln) - 1 - ln[::-1].index(x)
    [indexos(ln[:i], x), i]
