#include <algorithm>
#include <map>

#include "grader/inputs/edges.hpp"
#include "grader/inputs/recover.hpp"
#include "grader/steps/numbers.hpp"

namespace grader::inputs {
namespace {

using Shown = std::vector<const Sample*>;

double number_in(const Sample* piece) {
  return steps::to_double(piece->atom);
}

bool has_longer_than(const Shown& pieces, std::size_t length) {
  return std::ranges::any_of(pieces, [&](const Sample* each) { return each->length() > length; });
}

class Narrower {
 public:
  std::set<std::string> phrases;

  void see(const Sample& sample) { see(sample, *sample.shape); }

  /// `name` is what the shape's values are called in the phrases.
  void narrow(ValueSpace& shape, const std::string& name) {
    if (shape.kind == ValueSpace::Kind::call && seen_[&shape].empty()) {
      // The examples never make this call on this object, so use their calls on other objects.
      for (const Sample* call : Shown(calls_[shape.declared])) {
        see(*call, shape);
      }
    }
    const Shown& pieces = seen_[&shape];
    if (pieces.empty() || shape.kind == ValueSpace::Kind::graph) {
      return;
    }
    if (shape.kind == ValueSpace::Kind::call) {
      narrow_call(shape, pieces);
      return;
    }
    if (shape.kind == ValueSpace::Kind::integer || shape.kind == ValueSpace::Kind::real) {
      narrow_sign(shape, pieces, name);
    } else if (shape.kind == ValueSpace::Kind::text) {
      narrow_letters(shape, pieces, name);
    } else if (shape.kind == ValueSpace::Kind::list || shape.kind == ValueSpace::Kind::iterator) {
      narrow_order(shape, pieces, name);
    }
    if (shape.is_sized() && !shape.domain.size && shape.domain.same_length.empty() &&
        std::ranges::all_of(pieces, [](const Sample* each) { return each->length() > 0; })) {
      shape.sizes.low = 1;
      shape.domain.size = shape.sizes;
      phrases.insert(name + " not empty");
    }
    for (ValueSpace& part : shape.parts) {
      narrow(part, shape.kind == ValueSpace::Kind::optional ? name : name + "[]");
    }
  }

 private:
  /// Records the sample as a value of `shape`, which has the same type as the sample's own shape.
  void see(const Sample& sample, const ValueSpace& shape) {
    seen_[&shape].push_back(&sample);
    if (&shape == sample.shape && shape.kind == ValueSpace::Kind::call) {
      calls_[shape.declared].push_back(&sample);
    }
    for (const Sample& item : sample.items) {
      const auto position = static_cast<std::size_t>(item.shape - sample.shape->parts.data());
      if (position < shape.parts.size() && shape.parts[position].declared == item.shape->declared) {
        see(item, shape.parts[position]);
      }
    }
  }

  void narrow_call(ValueSpace& call, const Shown& calls) {
    const auto& parameters = call.declared->parameters;
    const bool has_input = !std::ranges::all_of(parameters, &Parameter::inout);
    for (std::size_t i = 0; i < call.parts.size(); ++i) {
      if (parameters[i].inout && has_input) {
        keep_start_value(call.parts[i], parameters[i].name);
      }
      for (std::size_t leader = 0; leader < i; ++leader) {
        tie_lengths(call, calls, leader, i);
      }
      narrow(call.parts[i], parameters[i].name);
    }
  }

  /// An output-only parameter may be left unchanged when there is no result, so the answer can be
  /// its initial value. The only fair initial value is then the one that the examples use.
  void keep_start_value(ValueSpace& shape, const std::string& name) {
    static const std::set<std::string> starts = {"0", "-1", "0.0", "-1.0", "''", "False"};
    const Shown& pieces = seen_[&shape];
    const std::string start = spell(*pieces.front());
    if (shape.is_atom() && shape.domain.stated.empty() && starts.contains(start) &&
        std::ranges::all_of(pieces, [&](const Sample* each) { return spell(*each) == start; })) {
      shape.kind = ValueSpace::Kind::choice;
      shape.domain.choices = {pieces.front()->atom};
      phrases.insert(name + " starts as " + start);
    }
  }

  void tie_lengths(ValueSpace& call, const Shown& calls, std::size_t leader, std::size_t follower) {
    const auto is_free = [&](std::size_t i) {
      return call.parts[i].is_sized() && call.length_leader(i) == i;
    };
    const auto is_even = [&](const Sample* each) {
      return each->items[leader].length() == each->items[follower].length();
    };
    const std::string& name = call.declared->parameters[follower].name;
    const bool leads = std::ranges::any_of(
        call.parts, [&](const ValueSpace& each) { return each.domain.same_length == name; });
    ValueSpace& shape = call.parts[follower];
    if (is_free(leader) && is_free(follower) && !leads && !shape.domain.size &&
        has_longer_than(seen_[&shape], 1) && std::ranges::all_of(calls, is_even)) {
      shape.domain.same_length = call.declared->parameters[leader].name;
      phrases.insert(name + " as long as " + shape.domain.same_length);
    }
  }

  void narrow_sign(ValueSpace& shape, const Shown& pieces, const std::string& name) {
    const auto [least, most] = std::ranges::minmax(pieces, {}, number_in);
    const double low = number_in(least);
    const double high = number_in(most);
    if (shape.domain.range || (low < 0 && high > 0)) {
      return;
    }
    const double step = shape.kind == ValueSpace::Kind::integer ? 1 : 0.25;
    Interval<double> range = range_of(shape);
    if (low >= 0) {
      range.low = low > 0 ? step : 0;
      phrases.insert(name + (low > 0 ? " > 0" : " >= 0"));
    } else {
      range.high = high < 0 ? -step : 0;
      phrases.insert(name + (high < 0 ? " < 0" : " <= 0"));
    }
    shape.domain.range = range;
  }

  /// One character of a class (lower case, upper case, digit, accented) allows the whole class.
  void narrow_letters(ValueSpace& shape, const Shown& pieces, const std::string& name) {
    const auto kind_of = [](const std::string& letter) -> std::string {
      const char first = letter.front();
      return letter.size() > 1              ? "é"
             : first >= 'a' && first <= 'z' ? "a"
             : first >= 'A' && first <= 'Z' ? "A"
             : steps::is_digit(first)       ? "0"
                                            : letter;
    };
    std::set<std::string> letters;
    std::set<std::string> kinds;
    for (const Sample* piece : pieces) {
      for (const std::string& letter : letters_of(piece->atom.as<steps::Str>().bytes())) {
        letters.insert(letter);
        kinds.insert(kind_of(letter));
      }
    }
    if (!shape.domain.alphabet.empty() || letters.empty()) {
      return;
    }
    // A text of digits only may be a number in some base, as '1011' is, so no digits are added.
    const bool is_numeral = kinds == std::set<std::string>{"0"};
    // The default letters go first, since shrinking treats the first letter as the simplest.
    for (const std::string& letter : alphabet_of(shape)) {
      if (!is_numeral && kinds.contains(kind_of(letter))) {
        shape.domain.alphabet += letter;
        letters.erase(letter);
      }
    }
    for (const std::string& letter : letters) {
      shape.domain.alphabet += letter;
    }
    phrases.insert(name + " with the same kinds of character");
  }

  void narrow_order(ValueSpace& shape, const Shown& pieces, const std::string& name) {
    // Some list must have at least `telling` items: shorter ones often have a property by chance.
    const auto keep = [&](bool& limit, const char* key, std::size_t telling, const auto& holds) {
      if (!shape.domain.stated.contains(key) && has_longer_than(pieces, telling - 1) &&
          std::ranges::all_of(pieces, holds, &Sample::items)) {
        limit = true;
        phrases.insert(name + " " + key);
      }
    };
    using Items = std::vector<Sample>;
    const ValueSpace& item = shape.parts[0];
    if (item.is_collection()) {
      keep(shape.domain.rectangular, "rectangular", 2, [](const Items& rows) {
        return std::ranges::all_of(
            rows, [&](const Sample& row) { return row.length() == rows[0].length(); });
      });
    }
    if (!item.is_atom()) {
      return;
    }
    keep(shape.domain.sorted, "sorted", 3,
         [](const Items& items) { return std::ranges::is_sorted(items, precedes); });
    // The teacher's own limits may leave too few values to fill the list without repeats.
    if (item.domain.stated.empty() && shape.sizes.low <= 10) {
      keep(shape.domain.distinct, "distinct", 3, [](const Items& items) {
        std::set<std::string> different;
        return std::ranges::all_of(
            items, [&](const Sample& each) { return different.insert(spell(each)).second; });
      });
    }
  }

  std::map<const ValueSpace*, Shown> seen_;
  std::map<const Declaration*, Shown> calls_;
};

}  // namespace

std::set<std::string> keep_to_examples(std::span<ValueSpace> entries,
                                       const std::vector<Sample>& examples) {
  Narrower narrower;
  for (const Sample& example : examples) {
    narrower.see(example);
  }
  for (ValueSpace& entry : entries) {
    narrower.narrow(entry, "");
  }
  return std::move(narrower.phrases);
}

}  // namespace grader::inputs
