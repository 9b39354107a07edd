#include <string>
#include "noubloc.hpp"

class NouBloc2 {
public:
    Rect rect;
    std::string color_superior, color_inferior;

    NouBloc2(int x, int y, std::string superior, std::string inferior) {
        rect = Rect{x, y, 20, 40};
        color_superior = superior;
        color_inferior = inferior;
    }

    void update(Group& parats) {
        rect.move_ip(0, 1);
        for (const NouBloc& b : parats) {
            if (b.color_superior == color_inferior && rect.colliderect(b.rect)) parats.remove(b);
        }
    }
};
