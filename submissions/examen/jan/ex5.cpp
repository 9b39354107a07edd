#include "noubloc.hpp"

class NouBloc2 : public NouBloc {
public:
  using NouBloc::NouBloc;
  void update(Group& parats) {}
};
