def pos_millor(paraules, extres):
    millor = 0
    for i in range(len(paraules))
        punts = len(paraules[i]) + extres[i]
        if punts > len(paraules[millor]) + extres[millor]:
            millor = i
    return millor
