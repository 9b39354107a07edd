import networkx as nx

def descendents(g, nom):
    s = set()
    for fill in g.successors(nom):
        s.add(fill)
        for net in g.successors(fill):
            s.add(net)
    return s
