#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/intake/submission.hpp"

namespace grader {

/// One of the shares into which a class is split, to be graded on several machines.
struct Shard {
  static constexpr std::size_t max_count = 100'000;

  std::size_t index = 1;  ///< Counted from 1.
  std::size_t count = 1;

  /// The inverse of text(). Throws InputError.
  static Shard parse(const std::string& text);

  /// Returns text such as "2/8".
  std::string text() const;

  /// Whether a student is in this shard. Only the id decides, so nobody changes shard when others
  /// join or leave the class. Stored shards depend on this rule, which must never change.
  bool has(const std::string& id) const;

  bool operator==(const Shard&) const = default;
};

/// What a shard's RESULTS stores beside its ledger, for merging.
struct ShardLabel {
  Shard shard;
  std::string roll;          ///< A hash of who is in the whole class.
  std::string grader;        ///< A hash of the grader's build.
  bool is_finished = false;  ///< Also false during a regrade, while the ledger is the old one.

  /// Makes the label for a grading that is about to start.
  static ShardLabel of(Shard shard, const std::vector<Submission>& whole_class);

  /// Returns nothing if the results are not a shard. Throws InputError.
  static std::optional<ShardLabel> find(const std::filesystem::path& results);

  /// Writes the label into `results`. Throws Fault.
  void keep(const std::filesystem::path& results) const;
};

}  // namespace grader
