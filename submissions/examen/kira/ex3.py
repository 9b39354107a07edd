from networkx import descendants

def descendents(g, nom):
    return descendants(g, nom)
