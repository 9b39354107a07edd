#include <bits/stdc++.h>
using namespace std;

size_t pos_millor(vector<string> v, vector<long> e)
{
  for (size_t i = 0; i < v.size(); ++i)
    e[i] += count_if(v[i].begin(), v[i].end(), [](char c) { return (c & 0xC0) != 0x80; });
  return max_element(e.begin(), e.end()) - e.begin();
}

vector<string> reordena(vector<string> v, vector<long> e)
{
  size_t p = pos_millor(v, e);
  reverse(v.begin(), v.begin() + p);
  rotate(v.begin(), v.begin() + p, v.end());
  return v;
}

int main()
{
  int n;
  cout << "How many words? ";
  cin >> n;
  vector<string> v(n);
  vector<long> e(n);
  for (int i = 0; i < n; ++i) cin >> v[i] >> e[i];
  for (string s : reordena(v, e)) cout << s << endl;
}
