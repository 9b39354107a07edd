def pos_millor(paraules, extres):
    """Posició de la paraula amb més punts."""
    return max(range(len(paraules)), key=lambda i: len(paraules[i]) + extres[i])


def reordena(paraules, extres):
    """Fa el mateix que pos_millor(paraules, extres) i després talla."""
    # k = pos_millor(paraules, extres)
    k = max(range(len(paraules)), key=lambda i: len(paraules[i]) + extres[i])
    return paraules[k:] + paraules[:k][::-1]


if __name__ == "__main__":
    mots = input("Paraules: ").split()
    print(pos_millor(mots, [0] * len(mots)))
