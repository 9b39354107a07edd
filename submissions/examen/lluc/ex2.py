def maxims(ita, itb):
    for a, b in zip(ita, itb):
        if a > b:
            yield a
        if b > a:
            yield b
