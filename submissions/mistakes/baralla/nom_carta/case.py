def nom_carta(carta):
    valor, pal = carta
    nom = {1: 'As', 10: 'sota', 11: 'cavall', 12: 'rei'}.get(valor, str(valor))
    return nom + (" d'" if pal[0] in 'oe' else ' de ') + pal
