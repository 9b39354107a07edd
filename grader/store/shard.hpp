#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "grader/intake/submission.hpp"

namespace grader {

/// One of the shares into which a class is cut, to be graded on several machines.
struct Shard {
  static constexpr std::size_t max_count = 100'000;

  std::size_t index = 1;  ///< From 1.
  std::size_t count = 1;

  /// The inverse of text(). Throws InputError.
  static Shard parse(const std::string& text);

  /// Such as 2/8.
  std::string text() const;

  /// The id alone decides, so nobody changes shard when others join the class or leave it. Stored
  /// shards depend on the rule, which must never change.
  bool has(const std::string& id) const;

  bool operator==(const Shard&) const = default;
};

/// What a shard's RESULTS keeps beside its ledger, for merging.
struct ShardLabel {
  Shard shard;
  std::string roll;          ///< A hash of who is in the whole class.
  std::string grader;        ///< A hash of the build that graded it.
  bool is_finished = false;  ///< False during a regrade too, when the ledger is an earlier one.

  /// For a grading that is about to start.
  static ShardLabel of(Shard shard, const std::vector<Submission>& whole_class);

  /// Nothing if those results are no shard. Throws InputError.
  static std::optional<ShardLabel> find(const std::filesystem::path& results);

  /// Throws Fault.
  void keep(const std::filesystem::path& results) const;
};

}  // namespace grader
