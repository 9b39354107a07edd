// Shows your NouBloc2 falling, in a terminal. Put this file and noubloc.hpp beside ex5.cpp, then:
//
//     g++ -std=c++20 prova.cpp -o prova && ./prova
//
// Each cell shows the initial of its colour. The falling block should destroy the block below it,
// leave the other one alone, and drop off the board.

#include <unistd.h>

#include <chrono>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

#include "ex5.cpp"  // NOLINT(bugprone-suspicious-include): an exercise has no header
#include "noubloc.hpp"

namespace {

constexpr int board_width = 100;
constexpr int board_height = 160;
constexpr int cell_width = 5;
constexpr int cell_height = 10;

/// The letter for one point of the board. Later blocks cover earlier ones.
char letter_at(int x, int y, const std::vector<NouBloc>& blocks) {
  char letter = ' ';
  for (const NouBloc& block : blocks) {
    if (block.rect.colliderect({x, y, 1, 1})) {
      const bool top_half = y < block.rect.y + block.rect.height / 2;
      letter = (top_half ? block.color_superior : block.color_inferior).front();
    }
  }
  return letter;
}

void draw(const NouBloc& actiu, const Group& parats) {
  std::vector<NouBloc> blocks = parats.sprites();
  blocks.push_back(actiu);
  for (int y = 0; y < board_height; y += cell_height) {
    std::cout << '|';
    for (int x = 0; x < board_width; x += cell_width) {
      std::cout << letter_at(x, y, blocks);
    }
    std::cout << "|\n";
  }
  std::cout << "y = " << actiu.rect.y << ", blocks at rest: " << parats.size() << '\n'
            << std::flush;
}

}  // namespace

int main() {
  Group parats;
  parats.add(NouBloc(40, 120, "red", "blue"));
  parats.add(NouBloc(60, 120, "red", "yellow"));
  NouBloc2 actiu(40, 0, "green", "red");

  const bool animate = isatty(STDOUT_FILENO) != 0;
  for (int frame = 0; frame <= board_height / cell_height; ++frame) {
    if (animate) {
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      std::cout << "\033[H\033[2J";  // clears the screen
    }
    draw(actiu, parats);
    for (int step = 0; step < cell_height; ++step) {
      actiu.update(parats);
    }
  }
}
