def pos_millor(paraules, extres):
    punts = [len(paraules[i]) + extres[i] for i in range(len(paraules))]
    return punts.index(max(punts))

def reordena(paraules, extres):
    i = pos_millor(paraules, extres)
    return paraules[i:] + paraules[:i][::-1]

paraules = ['sol', 'lluna', 'cel']
print(reordena(paraules, extres))
