def treu_carta(b):
    c = b[0]
    b = b[1:]
    return c
