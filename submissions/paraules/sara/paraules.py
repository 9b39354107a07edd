def pos_millor(paraules, extres):
    totals = [len(p) + e for p, e in zip(paraules, extres)]
    return totals.index(max(totals))

def reordena(paraules, extres):
    pos = pos_millor(paraules, extres)
    resultat = []
    while len(paraules) > pos:
        resultat.append(paraules.pop(pos))
    while paraules:
        resultat.append(paraules.pop())
    return resultat
