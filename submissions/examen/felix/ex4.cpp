#include <vector>
using namespace std;

vector<int> indexos(vector<int> ln, int x, int i=0){
    if(i==ln.size()) return vector<int>();
    vector<int> v=indexos(ln,x,i+1);
    if(ln[i]==x) v.insert(v.begin(),i);
    return v;
}
