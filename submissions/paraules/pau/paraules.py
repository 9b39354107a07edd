def pos_millor(paraules, extres):
    pos = 0
    for i in range(1, len(paraules)):
        if len(paraules[i]) + extres[i] > len(paraules[pos]) + extres[pos]:
            pos = i
    return pos

def reordena(paraules, extres):
    pos = pos_millor(paraules, extres)
    nova = paraules[pos:]
    for i in range(pos - 1, -1, -1)
        nova.append(paraules[i])
    return nova
