import networkx as nx

def descendents(g, nom):
    return set(nx.dfs_tree(g, nom)) - {nom}

g = nx.DiGraph()
print(descendents(g, 'Maria'))
