def indexos(ln, x):
    return [i for i in range(len(ln)) if ln[i] == x]
