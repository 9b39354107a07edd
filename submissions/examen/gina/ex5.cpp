#include "noubloc.hpp"

class NouBloc2 : public NouBloc {
 public:
  using NouBloc::NouBloc;

  void update(Group& parats) {
    rect.move_ip(0, 1);
    for (auto it = parats.begin(); it != parats.end(); ++it) {
      if (rect.colliderect(it->rect)) {
        if (it->color_superior == color_inferior) parats.remove(*it);
      }
    }
  }
};
