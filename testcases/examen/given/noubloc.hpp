#pragma once

#include <cstddef>
#include <iterator>
#include <list>
#include <string>
#include <utility>
#include <vector>

/// A rectangle on the screen, as in pygame: (x, y) is its top left corner, and y grows downwards.
struct Rect {
  int x = 0;
  int y = 0;
  int width = 0;
  int height = 0;

  int left() const { return x; }
  int right() const { return x + width; }
  int top() const { return y; }
  int bottom() const { return y + height; }

  /// Moves this rectangle ("in place").
  void move_ip(int dx, int dy) {
    x += dx;
    y += dy;
  }

  /// Whether the two share some area. Rectangles that only touch do not.
  bool colliderect(const Rect& other) const {
    return left() < other.right() && other.left() < right() && top() < other.bottom() &&
           other.top() < bottom();
  }

  bool operator==(const Rect& other) const = default;
};

/// A block 20 wide and 40 high, with one colour in its top half and another in its bottom half.
class NouBloc {
 public:
  NouBloc(int x, int y, std::string superior, std::string inferior)
      : rect{x, y, 20, 40},
        color_superior(std::move(superior)),
        color_inferior(std::move(inferior)) {}

  bool operator==(const NouBloc& other) const = default;

  Rect rect;
  std::string color_superior;
  std::string color_inferior;
};

/// A collection of blocks, modelled on pygame's `Group`. It keeps a copy of each block added.
///
/// Unlike with a standard container, it is safe to remove blocks in the middle of a loop:
///
///     for (const NouBloc& block : group) {
///       if (block.rect.y < 0) {
///         group.remove(block);
///       }
///     }
class Group {
  // A removed block is only marked, so that iterators and references to it stay valid.
  struct Slot {
    NouBloc block;
    bool removed = false;
  };
  using Slots = std::list<Slot>;

 public:
  /// Visits the blocks that are still in the group, in the order in which they were added.
  class iterator {  // NOLINT(readability-identifier-naming)
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = NouBloc;
    using difference_type = std::ptrdiff_t;
    using pointer = NouBloc*;
    using reference = NouBloc&;

    iterator() = default;

    NouBloc& operator*() const { return slot_->block; }
    NouBloc* operator->() const { return &slot_->block; }

    iterator& operator++() {
      ++slot_;
      skip_removed();
      return *this;
    }

    iterator operator++(int) {
      const iterator before = *this;
      ++*this;
      return before;
    }

    bool operator==(const iterator& other) const { return slot_ == other.slot_; }

   private:
    friend Group;

    iterator(Slots::iterator slot, Slots::iterator last) : slot_(slot), last_(last) {
      skip_removed();
    }

    void skip_removed() {
      while (slot_ != last_ && slot_->removed) {
        ++slot_;
      }
    }

    Slots::iterator slot_;
    Slots::iterator last_;
  };

  iterator begin() const { return {slots_.begin(), slots_.end()}; }
  iterator end() const { return {slots_.end(), slots_.end()}; }

  std::size_t size() const { return static_cast<std::size_t>(std::distance(begin(), end())); }
  bool empty() const { return begin() == end(); }
  bool contains(const NouBloc& block) const { return find(block) != end(); }

  void add(const NouBloc& block) { slots_.push_back({block}); }

  /// Removes one block with the position and colours of `block`, if there is any.
  void remove(const NouBloc& block) {
    if (const iterator found = find(block); found != end()) {
      found.slot_->removed = true;
    }
  }

  /// Removes the block at `position`, and returns the position of the next one.
  iterator erase(iterator position) {
    position.slot_->removed = true;
    return {position.slot_, slots_.end()};
  }

  /// Copies of all the blocks.
  std::vector<NouBloc> sprites() const { return {begin(), end()}; }

  /// Copies of the blocks that `block` overlaps, like pygame's `spritecollide`.
  std::vector<NouBloc> colliding(const NouBloc& block) const {
    std::vector<NouBloc> hits;
    for (const NouBloc& other : *this) {
      if (block.rect.colliderect(other.rect)) {
        hits.push_back(other);
      }
    }
    return hits;
  }

 private:
  iterator find(const NouBloc& block) const {
    iterator position = begin();
    while (position != end() && *position != block) {
      ++position;
    }
    return position;
  }

  // Mutable so that one iterator type serves constant groups too: as in Python, a constant group
  // has fixed members, not frozen ones.
  mutable Slots slots_;
};
