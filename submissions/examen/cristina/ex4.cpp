#include <vector>

int count;  // size of the list

void index(std::vector<int>& ln, int x, int i, std::vector<int>& res) {
	if (i < count) {
		if (ln[i] == x) res.push_back(i);
		index(ln, x, i + 1, res);
	}
}

std::vector<int> indexos(std::vector<int>& ln, int x) {
	std::vector<int> res;
	count = ln.size();
	index(ln, x, 0, res);
	return res;
}
