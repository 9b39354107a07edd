#include <iostream>
#include "../include/List.hpp"

int main()
{
  List<int> l;
  l.push_back(1);
  std::cout << l.size() << std::endl;
}
