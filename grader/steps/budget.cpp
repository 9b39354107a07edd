#include "grader/steps/budget.hpp"

#include <algorithm>

#include "grader/steps/errors.hpp"

namespace grader::steps {
namespace {

constexpr int max_frames = 400;
constexpr std::size_t fuel_per_item = 24;

thread_local int open_frames = 0;
thread_local std::size_t fuel_left = 0;

void take(std::size_t fuel, const char* complaint) {
  if (open_frames == 0) {
    return;
  }
  if (fuel > fuel_left) {
    throw Exhausted(complaint);
  }
  fuel_left -= fuel;
}

}  // namespace

Frame::Frame(std::size_t fuel) {
  if (open_frames == 0) {
    fuel_left = fuel;
  }
  if (open_frames == max_frames) {
    throw Exhausted("a value is nested too deeply, or holds itself");
  }
  spend(1);
  ++open_frames;
}

Frame::~Frame() {
  --open_frames;
}

void spend(std::size_t fuel) {
  take(fuel, "the step takes too much work");
}

void spend_on_items(std::size_t count) {
  constexpr std::size_t most = ~std::size_t{0} / fuel_per_item;
  take(std::min(count, most) * fuel_per_item, "the step makes too many items");
}

void spend_on_bytes(std::size_t count) {
  take(count, "the step makes too much text");
}

}  // namespace grader::steps
