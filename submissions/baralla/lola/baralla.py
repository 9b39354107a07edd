import random


def nova_baralla():
    b = []
    for pal in ['oros', 'copes', 'espases', 'bastos']:
        for n in range(1, 12):
            b.append((n, pal))
    return b


def nom_carta(carta):
    n, pal = carta
    noms = {1: 'as', 10: 'sota', 11: 'cavall', 12: 'rei'}
    if n in noms:
        nom = noms[n]
    else:
        nom = str(n)
    if pal == 'oros' or pal == 'espases':
        return nom + " d'" + pal
    return nom + ' de ' + pal


def escriu(b):
    for carta in b:
        print(nom_carta(carta))


def treu_carta(b):
    carta = b[0]
    del b[0]
    return carta


def barreja(b):
    random.shuffle(b)


def quatre_bastos_seguits(b):
    for i in range(len(b) - 3):
        if b[i][1] == b[i+1][1] == b[i+2][1] == b[i+3][1] == 'bastos':
            return True
    return False


def talla(b, l):
    return b[l:] + b[:l]
