#include <iostream>
#include <string>
#include <vector>
using namespace std;

string nom_carta(pair<int,string> c){
    string a,b;
    if(c.first==1) a="as";
    if(c.first>1 && c.first<10) a=char('0'+c.first);
    if(c.first==10) a="sota";
    if(c.first==11) a="cavall";
    if(c.first==12) a="rei";
    if(c.second=="oros") b=" d'oros";
    if(c.second=="copes") b=" de copes";
    if(c.second=="espases") b=" d'espases";
    if(c.second=="bastos") b=" de bastos";
    return a+b;
}

void escriu(vector<pair<int,string>> b){
    for(int i=0;i<b.size();i++) cout<<nom_carta(b[i])<<endl;
}

pair<int,string> treu_carta(vector<pair<int,string>>& b){
    pair<int,string> c=b[0];
    b.erase(b.begin());
    return c;
}

bool quatre_bastos_seguits(vector<pair<int,string>> b){
    int c=0;
    for(int i=0;i<b.size();i++){
        if(b[i].second=="bastos") c++;
        else if(c<4) c=0;
    }
    return c>=4;
}

vector<pair<int,string>> talla(vector<pair<int,string>> b, int l){
    for(int i=0;i<l;i++) b.push_back(treu_carta(b));
    return b;
}
