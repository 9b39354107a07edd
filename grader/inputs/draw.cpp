#include "grader/inputs/draw.hpp"

#include <algorithm>
#include <cmath>
#include <set>

namespace grader::inputs {
namespace {

using Kind = ValueSpace::Kind;
using steps::Value;

constexpr int max_redraws = 20;

/// Draws one input. It often reuses ("echoes") an earlier value, since independent values seldom
/// coincide: a number would hardly ever be in the list passed with it. The echo rate and the
/// letters are chosen once per input, since a uniform mix would never produce long runs.
class Draw {
 public:
  Draw(Random& random, double growth, Edge edge)
      : random_(random),
        growth_(growth),
        edge_(std::move(edge)),
        echo_percent_(random.pick<unsigned>({0, 0, 30, 60, 80})),
        letter_count_(random.pick<std::size_t>({2, 5, 1000})),
        letter_seed_(random.below(UINT64_MAX)) {}

  bool has_placed_edge() const { return edge_.shape == nullptr; }

  Sample any(const ValueSpace& shape, std::optional<std::size_t> length = {}) {
    const Edge edge = edge_.shape == &shape ? std::exchange(edge_, {}) : Edge();
    length = length ? length : edge.length;
    switch (shape.kind) {
      case Kind::optional:
        return length == 0 || random_.chance(20) ? Sample{&shape}
                                                 : Sample{&shape, {}, {any(shape.parts[0])}};
      case Kind::tuple:
        return tuple(shape);
      case Kind::call:
        return call(shape);
      case Kind::graph:
        return graph(shape, edge.kind == Edge::Kind::chain, length);
      case Kind::object:
        return object(shape, length ? *length : length_of(shape));
      default:
        return shape.is_collection() ? collection(shape, length ? *length : length_of(shape), edge)
                                     : atom(shape, edge, length);
    }
  }

 private:
  std::size_t length_of(const ValueSpace& shape) {
    const auto [low, high] = shape.sizes;
    const auto reach =
        static_cast<std::size_t>(std::ceil(static_cast<double>(high - low) * growth_));
    const std::size_t span = std::min(high - low, std::max<std::size_t>(reach, 3)) + 1;
    const std::size_t first = random_.below(span);
    return low + std::max<std::size_t>(first, random_.below(span));
  }

  Sample atom(const ValueSpace& shape, const Edge& edge, std::optional<std::size_t> length) {
    Sample made{&shape};
    if (edge.kind == Edge::Kind::at_length) {
      made.atom = static_cast<steps::Int>(last_length_) + edge.value->as<steps::Int>();
    } else if (edge.value) {
      made.atom = *edge.value;
    } else if (const auto echoed = length ? std::nullopt : echo(shape)) {
      made.atom = *echoed;
    } else if (shape.kind == Kind::choice) {
      made.atom = random_.pick(shape.domain.choices);
    } else if (shape.kind == Kind::text) {
      made.atom = text(shape, length ? *length : length_of(shape), edge.kind);
    } else {
      made.atom = number(shape);
    }
    if (depth_ == 0 && shape.kind == Kind::text) {
      last_length_ = made.length();
    }
    return used_.emplace_back(made);
  }

  std::optional<Value> echo(const ValueSpace& shape) {
    const bool is_wanted = !used_.empty() && random_.chance(depth_ == 0 ? 50 : echo_percent_);
    for (int tries = 0; is_wanted && tries < 4; ++tries) {
      const Sample& earlier = random_.pick(used_);
      if (earlier.shape->type == shape.type && is_admissible({&shape, earlier.atom})) {
        return earlier.atom;
      }
    }
    return std::nullopt;
  }

  /// Floats are multiples of 0.25 if the range is wide enough, so sums are exact in any order.
  Value number(const ValueSpace& shape) {
    const auto [low, high] = range_of(shape);
    const double origin = std::clamp(0.0, low, high);
    const double reach =
        high - low < few_numbers ? few_numbers : std::max(4.0, (high - low) * growth_ * growth_);
    const double from = std::max(low, origin - reach);
    const double width = std::min(high, origin + reach) - from;
    const double step = shape.kind == Kind::integer ? 1
                        : width >= 2 || width == 0  ? 0.25
                                                    : width / 8;
    const double first = std::ceil(from / step) * step;
    const auto steps = static_cast<std::uint64_t>((from + width - first) / step);
    const double drawn = first + step * static_cast<double>(random_.below(steps + 1));
    return shape.kind == Kind::integer ? Value(std::llround(drawn)) : Value(drawn + 0.0);
  }

  std::string text(const ValueSpace& shape, std::size_t length, Edge::Kind edge) {
    auto letters = alphabet_of(shape);
    if (edge == Edge::Kind::accented) {
      std::erase_if(letters, [](const std::string& each) { return each.size() == 1; });
    } else {
      Random(letter_seed_).shuffle(letters);
      letters.resize(std::min(letters.size(), edge == Edge::Kind::repeated ? 1 : letter_count_));
    }
    std::string made;
    for (std::size_t i = 0; i < length; ++i) {
      made += random_.pick(letters);
    }
    return made;
  }

  Sample tuple(const ValueSpace& shape) {
    Sample made{&shape};
    for (const ValueSpace& part : shape.parts) {
      made.items.push_back(any(part));
    }
    return made;
  }

  Sample collection(const ValueSpace& shape, std::size_t length, const Edge& edge) {
    Sample made{&shape};
    std::set<std::string> keys;
    ++depth_;
    for (std::size_t tries = 0; made.items.size() < length && tries < length * max_redraws;
         ++tries) {
      const Sample* first = made.items.empty() ? nullptr : made.items.data();
      Sample item = first != nullptr && edge.kind == Edge::Kind::repeated ? *first
                    : first != nullptr && shape.domain.rectangular
                        ? any(shape.parts[0], first->length())
                        : any(shape.parts[0]);
      if (!shape.is_distinct() ||
          keys.insert(spell(shape.kind == Kind::dict ? item.items[0] : item)).second) {
        made.items.push_back(std::move(item));
      }
    }
    if (--depth_ == 0) {
      last_length_ = made.items.size();
    }
    random_.shuffle(made.items);  // The edge case is drawn first, but may end up anywhere.
    if (shape.domain.sorted) {
      std::ranges::stable_sort(made.items, precedes);
    }
    return made;
  }

  /// Draws sequences first, so that other arguments can reuse their items or their length.
  Sample call(const ValueSpace& shape) {
    const auto turn_of = [&](std::size_t i) {
      const ValueSpace& part = shape.parts[i];
      if (shape.length_leader(i) != i || part.kind == Kind::integer) {
        return 2;
      }
      return part.is_atom() ? 1 : 0;
    };
    Sample made{&shape, {}, std::vector<Sample>(shape.parts.size())};
    for (const int turn : {0, 1, 2}) {
      for (std::size_t i = 0; i < shape.parts.size(); ++i) {
        if (turn_of(i) == turn) {
          const Sample& leader = made.items[shape.length_leader(i)];
          made.items[i] =
              leader.shape == nullptr ? any(shape.parts[i]) : any(shape.parts[i], leader.length());
        }
      }
    }
    return made;
  }

  /// Edges mostly go from earlier nodes to later ones, often from the previous node so that paths
  /// are long. Nodes and edges are then shuffled to hide that order.
  Sample graph(const ValueSpace& shape, bool is_chain, std::optional<std::size_t> length) {
    const ValueSpace& pair = shape.parts[1].parts[0];
    Sample nodes = any(shape.parts[0], is_chain ? shape.parts[0].sizes.high : length);
    Sample edges{&shape.parts[1]};
    const unsigned density = is_chain ? 0 : random_.pick<unsigned>({0, 10, 30});
    const unsigned backwards =
        shape.domain.acyclic || is_chain ? 0 : random_.pick<unsigned>({0, 10});
    for (std::size_t to = 0; to < nodes.items.size(); ++to) {
      const std::size_t parent = is_chain || random_.chance(50) ? to - 1 : random_.below(to + 1);
      for (std::size_t from = 0; from < nodes.items.size(); ++from) {
        if (from < to ? from == parent || random_.chance(density) : random_.chance(backwards)) {
          edges.items.push_back({&pair,
                                 {},
                                 {{pair.parts.data(), nodes.items[from].atom},
                                  {&pair.parts[1], nodes.items[to].atom}}});
        }
      }
    }
    random_.shuffle(nodes.items);
    random_.shuffle(edges.items);
    return {&shape, {}, {nodes, edges}};
  }

  Sample object(const ValueSpace& shape, std::size_t length) {
    std::vector<const ValueSpace*> constructors;
    std::vector<const ValueSpace*> methods;
    for (const ValueSpace& each : shape.parts) {
      const bool only_changes = each.declared->result.kind == Type::Kind::none;
      auto& list = each.is_constructor() ? constructors : methods;
      list.insert(list.end(), only_changes ? 2 : 1, &each);
    }
    Sample made{&shape, {}, {permitted_call(*random_.pick(constructors))}};
    for (std::size_t i = 0; i < length && !methods.empty(); ++i) {
      made.items.push_back(permitted_call(*random_.pick(methods)));
    }
    return made;
  }

  /// Redraws one call until it meets its preconditions. Many calls would seldom all do so at once.
  Sample permitted_call(const ValueSpace& shape) {
    const Edge edge = edge_;
    Sample made = call(shape);
    for (int tries = 0; tries < max_redraws && find_breach(made); ++tries) {
      edge_ = edge;
      made = call(shape);
    }
    return made;
  }

  Random& random_;
  double growth_;
  Edge edge_;  ///< The edge case to include. Cleared once it has been placed.
  unsigned echo_percent_;
  std::size_t letter_count_;
  std::uint64_t letter_seed_;
  std::vector<Sample> used_;
  std::size_t last_length_ = 0;  ///< The length of the last top-level string or collection.
  int depth_ = 0;                ///< How many collections enclose the value being drawn.
};

}  // namespace

std::uint64_t Random::below(std::uint64_t bound) {
  // SplitMix64. The remainder's bias is far too small to matter.
  std::uint64_t bits = state_ += 0x9E3779B97F4A7C15U;
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return (bits ^ (bits >> 31U)) % bound;
}

std::optional<Sample> draw(const ValueSpace& entry, Random& random, double growth,
                           const Edge& edge) {
  Draw drawing(random, growth, edge);
  Sample made = drawing.any(entry);
  return drawing.has_placed_edge() ? std::optional(std::move(made)) : std::nullopt;
}

}  // namespace grader::inputs
