#include <set>
#include <string>
#include <vector>
#include "digraph.hpp"
using namespace std;

set<string> descendents(const DiGraph& g, const string& nom) {
    vector<string> pendents = g.successors(nom);
    set<string> s;
    int i = 0;
    do {
        s.insert(pendents[i]);
        for (string f : g.successors(pendents[i])) pendents.push_back(f);
        i++;
    } while (i < pendents.size());
    return s;
}
