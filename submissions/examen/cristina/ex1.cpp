#include <iostream>
#include <map>
#include <vector>
using namespace std;

class Premis_Loteria {
  public:
	map<int, int> dic;
	Premis_Loteria() { dic.clear(); }
	void set(int a, int num) { dic[a] = num; }
	int get(int a) {
		for (auto& p : dic)
			if (p.first == a) return p.second;
		return -1;
	}
	vector<int> anys_terminacio(int d) {
		vector<int> v;
		for (auto it = dic.begin(); it != dic.end(); it++)
			if (to_string(it->second).back() == '0' + d) v.push_back(it->first);
		return v;
	}
};

int main() {
	Premis_Loteria p;
	p.set(2013, 22142);
	cout << p.get(2013) << " " << p.get(2002) << endl;
}
