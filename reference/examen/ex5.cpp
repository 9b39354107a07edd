#include "noubloc.hpp"

class NouBloc2 : public NouBloc {
 public:
  using NouBloc::NouBloc;

  void update(Group& parats) {
    rect.move_ip(0, 1);
    for (const NouBloc& parat : parats.colliding(*this)) {
      if (parat.color_superior == color_inferior) {
        parats.remove(parat);
      }
    }
  }
};
