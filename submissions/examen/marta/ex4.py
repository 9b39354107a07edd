def indexos(ln, x):
    # recursiu: indexos(ln[1:], x)
    return [i for i, n in enumerate(ln) if n == x]
