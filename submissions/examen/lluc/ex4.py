def indexos(ln, x, i=0):
    if i >= len(ln) - 1:
        return []
    if ln[i] == x:
        return [i] + indexos(ln, x, i + 1)
    return indexos(ln, x, i + 1)
