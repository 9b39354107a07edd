#include <bits/stdc++.h>
#include "digraph.hpp"
using namespace std;

set<string> descendents(DiGraph& g, string nom) {
	set<string> res;
	for (auto n : g.dfs_preorder_nodes(nom))
		if (n != nom) res.insert(n);
	return res;
}
