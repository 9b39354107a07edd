def talla(b, l):
    for _ in range(l):
        b.append(b.pop(0))
    return b[:]
