#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "grader/feedback/style.hpp"
#include "grader/tools/similar/passages.hpp"
#include "grader/tools/similar/side_by_side.hpp"
#include "grader/util/text.hpp"

namespace grader::similar {
namespace {

using pages::View;
using LinePairs = std::vector<std::pair<std::size_t, std::size_t>>;

/// A work's files as one text, and how each byte of it is to be marked.
class Listing {
 public:
  static constexpr int plain = 0;
  static constexpr int dead = -1;  // A positive mark is a passage's number.

  explicit Listing(const Work& work) : work_(work) {
    for (const CodeFile& file : work.files) {
      files_.push_back(text_.size());
      first_lines_.push_back(lines_.size());
      for (const auto line : lines_of(file.text)) {
        lines_.push_back(text_.size() + static_cast<std::size_t>(line.data() - file.text.data()));
      }
      text_ += file.text + (file.text.ends_with('\n') ? "" : "\n");
    }
    lines_.push_back(text_.size());
    marks_.resize(text_.size());
    order_.resize(size());
    std::iota(order_.begin(), order_.end(), 0);
  }

  std::size_t size() const { return lines_.size() - 1; }

  std::size_t line_of(const Extent& extent) const {
    const auto after = std::ranges::upper_bound(lines_, files_[extent.file] + extent.begin);
    return static_cast<std::size_t>(after - lines_.begin()) - 1;
  }

  void mark(const Extent& extent, int how) {
    std::fill_n(&marks_[files_[extent.file] + extent.begin], extent.end - extent.begin, how);
  }

  /// Puts the functions in the order of their counterparts, and returns each line's new place.
  /// `alike` pairs the other work's lines with these, the surest first.
  std::vector<std::size_t> follow(const LinePairs& alike,
                                  const std::map<std::size_t, Extent>& functions) {
    std::map<std::size_t, std::size_t> counterparts;  // By first line. 0 if there is none.
    for (const std::size_t line : first_lines_) {
      counterparts[line];
    }
    for (const auto& [index, function] : functions) {
      counterparts[line_of(function)];
    }
    for (const auto& [theirs, ours] : alike) {
      std::size_t& counterpart = std::prev(counterparts.upper_bound(ours))->second;
      counterpart = counterpart == 0 ? theirs + 1 : counterpart;
    }
    std::vector<std::size_t> keys(size());
    for (std::size_t line = 0, key = 0; line < size(); ++line) {
      keys[line] = key = counterparts[line] == 0 ? key : counterparts[line];
    }
    std::ranges::stable_sort(order_, {}, [&](std::size_t line) { return keys[line]; });
    std::vector<std::size_t> places(size());
    for (std::size_t place = 0; place < size(); ++place) {
      places[order_[place]] = place;
    }
    return places;
  }

  View::List lines(std::size_t first, std::size_t end) {
    View::List views;
    for (std::size_t place = first; place < end; ++place) {
      const std::size_t line = order_[place];
      const bool is_moved = line != (place == 0 ? 0 : order_[place - 1] + 1);
      const auto start = std::ranges::upper_bound(first_lines_, line) - 1;
      View& view = views.emplace_back(View{{"line", line - *start + 1}, {"is_moved", is_moved}});
      view.add("file",
               line == *start || is_moved
                   ? work_.files[static_cast<std::size_t>(start - first_lines_.begin())].name
                   : "");
      view.add("pieces", pieces(lines_[line], lines_[line + 1] - 1));
    }
    return views;
  }

 private:
  View::List pieces(std::size_t at, std::size_t end) {
    View::List views;
    std::size_t column = 0;
    while (at < end) {
      const int how = marks_[at];
      const std::size_t start = at;
      while (at < end && marks_[at] == how) {
        ++at;
      }
      const bool is_new = how > 0 && std::exchange(last_passage_, how) != how;
      views.push_back({{"code", expand_tabs(text_.substr(start, at - start), column)},
                       {"is_plain", how == plain},
                       {"is_dead", how == dead},
                       {"passage", how > 0 ? std::to_string(how) : ""},
                       {"is_new", is_new}});
    }
    return views;
  }

  const Work& work_;
  std::string text_;
  std::vector<std::size_t> files_;        ///< Where each starts in the text.
  std::vector<std::size_t> lines_;        ///< Likewise, and then the text's end.
  std::vector<std::size_t> first_lines_;  ///< Of each file.
  std::vector<std::size_t> order_;        ///< The lines, as they are shown.
  std::vector<int> marks_;
  int last_passage_ = 0;
};

}  // namespace

View side_by_side(const Work& a, const Work& b, const FingerprintIndex& index) {
  const std::array digests = {digest_of(a.files), digest_of(b.files)};
  std::array listings = {Listing(a), Listing(b)};
  std::vector<SharedPassage> passages = passages_of(digests[0], digests[1], index);
  LinePairs alike;
  for (const SharedPassage& passage : passages) {
    for (const auto& [left, right] : passage) {
      alike.emplace_back(listings[0].line_of(digests[0].live[left]),
                         listings[1].line_of(digests[1].live[right]));
    }
  }
  const std::vector<std::size_t> places = listings[1].follow(alike, digests[1].functions);
  // Two lines stand side by side unless that would cross a longer passage.
  std::map<std::size_t, std::size_t> aligned = {{0, 0}, {listings[0].size(), listings[1].size()}};
  for (const auto& [left, right] : alike) {
    const auto next = aligned.upper_bound(left);
    if (std::prev(next)->second < places[right] && places[right] < next->second) {
      aligned.emplace(left, places[right]);
    }
  }
  std::ranges::sort(passages);
  for (const std::size_t side : {0U, 1U}) {
    for (const Extent& extent : digests[side].dead) {
      listings[side].mark(extent, Listing::dead);
    }
    for (std::size_t i = 0; i < passages.size(); ++i) {
      for (const auto& statements : passages[i]) {
        listings[side].mark(digests[side].live[statements[side]], static_cast<int>(i) + 1);
      }
    }
  }
  View::List rows;
  for (auto from = aligned.begin(), to = std::next(from); to != aligned.end(); from = to++) {
    rows.push_back({{"left", listings[0].lines(from->first, to->first)},
                    {"right", listings[1].lines(from->second, to->second)}});
  }
  return rows;
}

}  // namespace grader::similar
