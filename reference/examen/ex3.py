import networkx as nx


def descendents(g: nx.DiGraph, nom: str) -> set[str]:
    """The children of `nom`, their children, and so on."""
    # The traversal includes its starting point.
    return set(nx.dfs_preorder_nodes(g, nom)) - {nom}
