#include "noubloc.hpp"

class NouBloc2 : public NouBloc {
public:
    using NouBloc::NouBloc;

    void update(Group& parats) {
        rect.y += 1;
        for (auto& b : parats) {
            if (rect.colliderect(b.rect) && b.color_superior == color_inferior) {
                parats.remove(b);
            }
        }
    }
};
