#include "noubloc.hpp"

class NouBloc2 : public NouBloc {
public:
    using NouBloc::NouBloc;
    void update(Group& parats) {
        rect.y += 1;
        auto xocs = parats.colliding(*this);
        if (xocs.size() > 0 && xocs[0].color_superior == color_inferior) parats.remove(xocs[0]);
    }
};
