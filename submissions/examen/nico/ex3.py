import networkx as nx

def descendents(g, nom):
    return {fill for pare, fill in nx.bfs_edges(g, nom)}
