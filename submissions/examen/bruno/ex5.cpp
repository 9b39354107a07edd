#include <string>
#include "noubloc.hpp"

struct NouBloc2 : NouBloc
{
  NouBloc2(int x, int y, std::string dalt, std::string baix) : NouBloc(x, y, dalt, baix) {}

  void update(Group& parats)
  {
    rect.move_ip(0, 1);
    auto it = parats.begin();
    while (it != parats.end()) {
      if (it->rect.colliderect(rect) and it->color_superior == color_inferior)
        it = parats.erase(it);
      else
        ++it;
    }
  }
};
