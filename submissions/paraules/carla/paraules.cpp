#include <string>
#include <vector>

int count;  // letters seen so far
int write;  // where the next word goes

int punts(std::string& paraula, int extra) {
	count = 0;
	for (int i = 0; i < (int)paraula.length(); i++) {
		if ((unsigned char)paraula[i] / 64 != 2) {
			count = count + 1;
		}
	}
	return count + extra;
}

long pos_millor(std::vector<std::string>& paraules, std::vector<int>& extres) {
	long pos = 0;
	int maxim = punts(paraules[0], extres[0]);
	for (long i = 0; i < (long)paraules.size(); i++) {
		int p = punts(paraules[i], extres[i]);
		if (p >= maxim) {
			maxim = p;
			pos = i;
		}
	}
	return pos;
}

std::vector<std::string> reordena(std::vector<std::string>& paraules, std::vector<int>& extres) {
	std::vector<std::string> res(paraules.size());
	long pos = pos_millor(paraules, extres);
	write = 0;
	for (long i = pos; i < (long)paraules.size(); i++) {
		res[write++] = paraules[i];
	}
	while (pos > 0) {
		res[write++] = paraules[--pos];
	}
	return res;
}
