#include <cstdlib>
#include "noubloc.hpp"

class NouBloc2 : public NouBloc {
  public:
	using NouBloc::NouBloc;
	void update(Group& parats);
};

void NouBloc2::update(Group& parats) {
	rect.y++;
	for (NouBloc b : parats.sprites()) {
		bool toca = abs(b.rect.x - rect.x) < 20 && abs(b.rect.y - rect.y) < 40;
		if (toca && b.color_superior == color_inferior) {
			parats.remove(b);
			break;
		}
	}
}
