#include <set>
#include <string>
#include "digraph.hpp"
using namespace std;

set<string> descendents(const DiGraph& g, const string& nom) {
    set<string> s;
    for (string fill : g.successors(nom)) {
        s.insert(fill);
        for (string d : descendents(g, fill)) s.insert(d);
    }
    return s;
}
