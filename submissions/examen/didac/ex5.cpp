#include "noubloc.hpp"

class NouBloc2 : public NouBloc {
public:
  using NouBloc::NouBloc;
  void update(Group& parats) {
    rect.y = rect.y + 1;
    for (NouBloc b : parats)
      if (rect.colliderect(b.rect)) parats.remove(b);
  }
};
