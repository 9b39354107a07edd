def indexos(ln, x):
    if ln == []:
        return []
    resta = [i + 1 for i in indexos(ln[1:], x)]
    if ln[0] == x:
        return [0] + resta
    return resta
