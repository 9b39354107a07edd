def pos_millor(paraules, extres):
    millor = paraules[0]
    maxim = 0
    for paraula, extra in zip(paraules, extres):
        if len(paraula) + extra > maxim:
            maxim = len(paraula) + extra
            millor = paraula
    return paraules.index(millor)


def reordena(paraules, extres):
    p = pos_millor(paraules, extres)
    primera = paraules[p:]
    segona = paraules[:p]
    segona.reverse()
    return primera + segona
