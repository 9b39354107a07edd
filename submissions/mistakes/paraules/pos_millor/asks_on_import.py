def pos_millor(llista, extres):
    millor = 0
    for i in range(len(paraules)):
        punts = len(paraules[i]) + extres[i]
        if punts > len(paraules[millor]) + extres[millor]:
            millor = i
    return millor


paraules = input('Paraules: ').split()
print(pos_millor(paraules, [0] * len(paraules)))
