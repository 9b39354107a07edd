def pos_millor(paraules,extres):
    l=[]
    for i in range(len(paraules)):
        l.append(len(paraules[i])+extres[i])
    return l.index(max(l))

def reordena(paraules,extres):
    n=pos_millor(paraules,extres)
    print(paraules[n:]+list(reversed(paraules[:n])))
