def maxims(ita, itb):
    for a, b in zip(ita, itb):
        if a => b:
            yield a
        else:
            yield b
