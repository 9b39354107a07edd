#include "noubloc.hpp"

class NouBloc2 : public NouBloc {
public:
  using NouBloc::NouBloc;

  void update(Group& parats) {
    rect.y += 1;
    for (NouBloc& b : parats) {
      bool xoca = rect.bottom() >= b.rect.top() && rect.top() <= b.rect.bottom() &&
                  rect.right() >= b.rect.left() && rect.left() <= b.rect.right();
      if (xoca && color_inferior == b.color_superior) parats.remove(b);
    }
  }
};
