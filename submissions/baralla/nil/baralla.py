import random

def nova_baralla():
    pals = ['oros','copes','espases','bastos']
    return [(i%12+1, pals[i//12]) for i in range(48)]

def nom_carta(carta):
    nom = {1:'as',10:'sota',11:'cavall',12:'rei'}.get(carta[0], carta[0])
    de = "d'" if carta[1] in ('oros','espases') else 'de '
    return f'{nom} {de}{carta[1]}'

def escriu(b):
    for i in range(len(b)):
        print(nom_carta(b[i]))

def treu_carta(b):
    c = b[0]
    b.remove(c)
    return c

def barreja(b):
    # com random.shuffle(b)
    for i in range(len(b)):
        j = random.randrange(i, len(b))
        b[i], b[j] = b[j], b[i]

def quatre_bastos_seguits(b):
    trobat = False
    seguits = 0
    for n, pal in b:
        seguits = seguits+1 if pal == 'bastos' else 0
        if seguits == 4:
            trobat = True
    print(trobat)

def talla(b, l):
    if l == 0:
        return b
    return b[l:]+b[:l]
