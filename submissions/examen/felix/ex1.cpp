#include <map>
using namespace std;

class Premis_Loteria {
public:
    map<int,int> dic;
    void set(int a, int num){
        dic[a]=num;
    }
    int get(int a){
        if(dic.count(a)) return dic[a];
        return -1;
    }
};
