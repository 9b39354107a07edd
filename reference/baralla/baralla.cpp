#include <algorithm>
#include <iostream>
#include <random>
#include <string>
#include <utility>
#include <vector>

using Carta = std::pair<int, std::string>;
using Baralla = std::vector<Carta>;

Baralla nova_baralla() {
  Baralla b;
  for (const char* suit : {"oros", "copes", "espases", "bastos"}) {
    for (int number = 1; number <= 12; ++number) {
      b.emplace_back(number, suit);
    }
  }
  return b;
}

std::string rank_name(int number) {
  switch (number) {
    case 1:
      return "as";
    case 10:
      return "sota";
    case 11:
      return "cavall";
    case 12:
      return "rei";
    default:
      return std::to_string(number);
  }
}

std::string nom_carta(const Carta& carta) {
  const auto& [number, suit] = carta;
  const bool starts_with_vowel = suit == "oros" || suit == "espases";
  return rank_name(number) + (starts_with_vowel ? " d'" : " de ") + suit;
}

void escriu(const Baralla& b) {
  for (const Carta& carta : b) {
    std::cout << nom_carta(carta) << '\n';
  }
}

Carta treu_carta(Baralla& b) {
  Carta first = b.front();
  b.erase(b.begin());
  return first;
}

void barreja(Baralla& b) {
  // Static, so that it is seeded once and each call continues the sequence.
  static std::mt19937 engine(std::random_device{}());
  std::shuffle(b.begin(), b.end(), engine);
}

bool quatre_bastos_seguits(const Baralla& b) {
  int in_a_row = 0;
  for (const Carta& carta : b) {
    in_a_row = carta.second == "bastos" ? in_a_row + 1 : 0;
    if (in_a_row == 4) {
      return true;
    }
  }
  return false;
}

Baralla talla(const Baralla& b, int l) {
  Baralla result(b.begin() + l, b.end());
  result.insert(result.end(), b.begin(), b.begin() + l);
  return result;
}
