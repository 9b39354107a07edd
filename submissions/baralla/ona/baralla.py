import random

def nova_baralla():
    baralla = []
    for pal in "oros", "copes", "espases", "bastos":
        baralla += [(n + 1, pal) for n in range(12)]
    return baralla

def nom_carta(carta):
    numero, pal = carta
    if numero == 1:
        numero = "as"
    elif numero == 10:
        numero = "sota"
    elif numero == 12:
        numero = "rei"
    if pal in ["oros", "espases"]:
        return "{} d'{}".format(numero, pal)
    return "{} de {}".format(numero, pal)

def escriu(baralla):
    for carta in baralla:
        print(nom_carta(carta))

def treu_carta(b):
    return b.pop(0)

def barreja(b):
    random.seed(7)
    random.shuffle(b)

def quatre_bastos_seguits(b):
    pals = [carta[1] for carta in b]
    i = 0
    while i != len(b) - 3:
        if pals[i:i + 4] == ["bastos"] * 4:
            return True
        i += 1
    return False

def talla(b, l):
    nova = list(b)
    for _ in range(l):
        nova.append(nova.pop(0))
    return nova
