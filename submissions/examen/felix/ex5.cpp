#include "noubloc.hpp"

class NouBloc2: public NouBloc {
public:
    using NouBloc::NouBloc;
    void update(Group& parats){
        rect.y++;
        for(auto b: parats.colliding(*this)){
            if(color_inferior==b.color_superior) parats.remove(b);
        }
    }
};
