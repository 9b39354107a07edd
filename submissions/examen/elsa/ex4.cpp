#include <vector>

// recursive version: indexos(rest of ln, x)
std::vector<int> indexos(const std::vector<int>& ln, int x) {
    std::vector<int> resultat;
    for (int i = 0; i < ln.size(); i++) {
        if (ln[i] == x) resultat.push_back(i);
    }
    return resultat;
}
