#include "grader/inputs/shrink.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "grader/inputs/edges.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/util/text.hpp"

namespace grader::inputs {
namespace {

using Kind = ValueSpace::Kind;
using steps::Int;
using steps::Value;

/// The position of a piece in the list of an input's pieces, where parents come before children.
using PieceIndex = std::size_t;

/// An Edit makes one small change to a copy of the input. It is given the Pieces of that copy.
using Pieces = std::vector<Sample*>;
using Reduction = std::function<void(const Pieces&)>;
using Reductions = std::vector<Reduction>;

void gather(Sample& sample, Pieces& pieces) {
  pieces.push_back(&sample);
  for (Sample& item : sample.items) {
    gather(item, pieces);
  }
}

Pieces pieces_of(Sample& sample) {
  Pieces pieces;
  gather(sample, pieces);
  return pieces;
}

void cut(Sample& sample, std::size_t first, std::size_t count) {
  const auto erase = [&](auto& items) {
    const auto from = items.begin() + static_cast<std::ptrdiff_t>(std::min(first, items.size()));
    items.erase(from, from + std::min(static_cast<std::ptrdiff_t>(count), items.end() - from));
  };
  if (sample.shape->kind == Kind::text) {
    auto letters = letters_of(sample.atom.as<steps::Str>().bytes());
    erase(letters);
    sample.atom = join(letters, "");
  } else {
    first += sample.shape->kind == Kind::object ? 1 : 0;
    erase(sample.items);
  }
}

/// Removes the graph edges whose nodes have been removed.
void mend_graphs(Sample& sample) {
  std::ranges::for_each(sample.items, mend_graphs);
  if (sample.shape->kind == Kind::graph) {
    const auto is_node = [&](const Sample& end) {
      return std::ranges::any_of(sample.items[0].items,
                                 [&](const Sample& node) { return equal(node.atom, end.atom); });
    };
    std::erase_if(sample.items[1].items,
                  [&](const Sample& edge) { return !std::ranges::all_of(edge.items, is_node); });
  }
}

/// Calls `use(first, count)` for the whole length, its halves, its quarters, down to single items.
void for_each_stretch(std::size_t length,
                      const std::function<void(std::size_t, std::size_t)>& use) {
  for (std::size_t count = length; count > 0; count /= 2) {
    for (std::size_t first = 0; first < length; first += count) {
      use(first, count);
    }
  }
}

/// The items that may all need the same cut: arguments of equal length, or a table's rows.
std::vector<std::size_t> in_step(const Sample& piece) {
  std::set<std::size_t> sized;
  std::set<std::size_t> tied;
  for (std::size_t i = 0; i < piece.items.size() && piece.shape->kind != Kind::graph; ++i) {
    if (piece.items[i].shape->is_sized()) {
      sized.insert(i);
    }
    if (piece.shape->kind == Kind::call && piece.shape->length_leader(i) != i) {
      tied.insert({i, piece.shape->length_leader(i)});
    }
  }
  const auto& chosen = tied.empty() ? sized : tied;
  return {chosen.begin(), chosen.end()};
}

void add_cuts(const Sample& piece, PieceIndex at, Reductions& reductions) {
  const ValueSpace& shape = *piece.shape;
  if (const auto together = in_step(piece); together.size() > 1) {
    for_each_stretch(piece.items[together[0]].length(), [&](std::size_t from, std::size_t count) {
      reductions.emplace_back([=](const Pieces& all) {
        for (const std::size_t each : together) {
          cut(all[at]->items[each], from, count);
        }
      });
    });
  }
  if (shape.is_sized() || shape.kind == Kind::object || shape.kind == Kind::optional) {
    for_each_stretch(piece.length(), [&](std::size_t from, std::size_t count) {
      reductions.emplace_back([=](const Pieces& all) { cut(*all[at], from, count); });
    });
  }
}

Reductions cuts(const Pieces& pieces) {
  Reductions reductions;
  for (PieceIndex at = 0; at < pieces.size(); ++at) {
    add_cuts(*pieces[at], at, reductions);
  }
  return reductions;
}

steps::Values plainer_texts(const Sample& sample) {
  const auto alphabet = alphabet_of(*sample.shape);
  const auto letters = letters_of(sample.atom.as<steps::Str>().bytes());
  const auto accent =
      std::ranges::find_if(alphabet, [](const auto& each) { return each.size() > 1; });
  steps::Values texts(alphabet.begin(),
                      alphabet.begin() + std::min<std::ptrdiff_t>(5, std::ssize(alphabet)));
  texts.emplace_back(join(std::vector(letters.size(), alphabet[0]), ""));
  for (std::size_t i = 0; i < letters.size(); ++i) {
    for (const std::string& letter :
         {alphabet[0], accent == alphabet.end() ? alphabet[0] : *accent}) {
      auto changed = letters;
      changed[i] = letter;
      texts.emplace_back(join(changed, ""));
    }
  }
  return texts;
}

steps::Values plainer_atoms(const Sample& sample) {
  if (sample.shape->kind == Kind::choice || sample.shape->kind == Kind::text) {
    return sample.shape->kind == Kind::choice ? sample.shape->domain.choices
                                              : plainer_texts(sample);
  }
  const auto [low, high] = range_of(*sample.shape);
  const double origin = std::clamp(0.0, low, high);
  if (const auto* real = sample.atom.get_if<double>()) {
    return {origin, origin + 1, std::trunc(*real / 2) + 0.0, std::trunc(*real) + 0.0, -*real};
  }
  const Int number = sample.atom.as<Int>();
  const auto base = static_cast<Int>(origin);
  steps::Values numbers = {base, base + 1, base - 1, base + 2, -number};
  for (Int step = (number - base) / 2; step != 0; step /= 2) {
    numbers.emplace_back(number - step);
  }
  return numbers;
}

/// Edits that replace a value with a simpler one: first wherever it occurs, since the failure may
/// depend on values being equal, and then in one place only.
Reductions replacements(const Pieces& pieces) {
  Reductions reductions;
  for (PieceIndex at = 0; at < pieces.size(); ++at) {
    for (const Value& plainer :
         pieces[at]->is_atom() ? plainer_atoms(*pieces[at]) : steps::Values()) {
      reductions.emplace_back([=](const Pieces& all) {
        const Sample old = *all[at];
        for (Sample* each : all) {
          if (each->is_atom() && each->shape->type == old.shape->type &&
              equal(each->atom, old.atom)) {
            each->atom = plainer;
          }
        }
      });
      reductions.emplace_back([=](const Pieces& all) { all[at]->atom = plainer; });
    }
  }
  return reductions;
}

/// Edits for failures that depend on a relation between values, which any single change breaks.
/// They shift all the integers together, or combine a cut with changing one integer by 1.
Reductions trades(const Pieces& pieces) {
  constexpr std::size_t max_pieces = 16;
  std::vector<PieceIndex> integers;
  for (PieceIndex at = 0; at < pieces.size() && pieces.size() <= max_pieces; ++at) {
    if (pieces[at]->shape->kind == Kind::integer) {
      integers.push_back(at);
    }
  }
  Reductions reductions;
  for (const PieceIndex at : integers) {
    reductions.emplace_back([=](const Pieces& all) {
      const Int shift = all[at]->atom.as<Int>();
      for (const PieceIndex each : integers) {
        all[each]->atom = all[each]->atom.as<Int>() - shift;
      }
    });
  }
  for (const Reduction& shortening : cuts(integers.empty() ? Pieces() : pieces)) {
    for (const PieceIndex at : integers) {
      for (const Int step : {-1, 1}) {
        reductions.emplace_back([=](const Pieces& all) {
          all[at]->atom = all[at]->atom.as<Int>() + step;
          shortening(all);
        });
      }
    }
  }
  return reductions;
}

double oddness_of(const Sample& atom) {
  const ValueSpace& shape = *atom.shape;
  if (shape.kind == Kind::choice) {
    const auto& choices = shape.domain.choices;
    const auto is_it = [&](const Value& each) { return equal(each, atom.atom); };
    return static_cast<double>(std::ranges::find_if(choices, is_it) - choices.begin());
  }
  if (shape.kind == Kind::text) {
    const auto alphabet = alphabet_of(shape);
    double sum = 0;
    for (const std::string& letter : letters_of(atom.atom.as<steps::Str>().bytes())) {
      sum += static_cast<double>(std::ranges::find(alphabet, letter) - alphabet.begin());
    }
    return sum;
  }
  const double number = steps::to_double(atom.atom);
  return std::abs(number) + (number < 0 ? 0.5 : 0);
}

}  // namespace

std::pair<std::size_t, double> complexity_of(const Sample& sample) {
  if (sample.is_atom()) {
    return {1 + (sample.shape->kind == Kind::text ? sample.length() : 0), oddness_of(sample)};
  }
  std::pair<std::size_t, double> total{1, 0};
  for (const Sample& item : sample.items) {
    const auto [size, oddness] = complexity_of(item);
    total = {total.first + size, total.second + oddness};
  }
  return total;
}

Sample shrink(Sample start, std::size_t budget,
              const std::function<bool(const Sample&)>& still_wanted) {
  Sample best = std::move(start);
  const WiderDomains wider = domains_admitting(best);
  auto to_beat = complexity_of(best);
  std::set<std::string> tried;
  std::size_t edits_left = budget * 20;  // Edits rejected before `still_wanted` still take time.
  const auto improves = [&](const Reduction& reduction) {
    --edits_left;
    Sample next = best;
    reduction(pieces_of(next));
    mend_graphs(next);
    if (complexity_of(next) >= to_beat || !is_admissible(next, wider) ||
        !tried.insert(spell(next)).second || find_breach(next)) {
      return false;
    }
    --budget;
    if (!still_wanted(next)) {
      return false;
    }
    best = std::move(next);
    to_beat = complexity_of(best);
    return true;
  };
  for (auto before = decltype(to_beat)(); std::exchange(before, to_beat) != to_beat;) {
    for (const auto list : {cuts, replacements, trades}) {
      Reductions reductions = list(pieces_of(best));
      for (std::size_t i = 0; i < reductions.size() && budget > 0 && edits_left > 0;) {
        if (improves(reductions[i])) {
          reductions = list(pieces_of(best));
        } else {
          ++i;
        }
      }
    }
  }
  return best;
}

}  // namespace grader::inputs
