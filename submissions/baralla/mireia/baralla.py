from random import *

def nova_baralla():
    return [(n, p) for p in ('oros', 'copes', 'espases', 'bastos') for n in range(1, 13)]

def nom_carta(carta):
    noms = ['', 'as', '2', '3', '4', '5', '6', '7', '8', '9', 'sota', 'cavall', 'rei']
    if carta[1][0] in 'oe':
        return noms[carta[0]] + " d'" + carta[1]
    else:
        return noms[carta[0]] + " de " + carta[1]

def escriu(b):
    for c in b:
        print nom_carta(c)

def treu_carta(b):
    return b.pop(0)

def barreja(b):
    shuffle(b)

def quatre_bastos_seguits(b):
    n = 0
    for c in b:
        if c[1] == 'bastos':
            n = n + 1
        elif n < 4:
            n = 0
    return n >= 4

# def talla(b, l):
#     no he tingut temps
