#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"

namespace grader {
struct Attempt;
namespace submitted {
struct Source;
}
}  // namespace grader

namespace grader::repair {

/// One small edit that may undo a student's mistake: a range of bytes, and their replacement.
struct Correction {
  std::size_t file = 0;  ///< An index into the source's files.
  std::size_t offset = 0;
  std::size_t length = 0;
  std::string text;

  int rarity = 0;  ///< From 0, for a mistake that everyone makes. Lower ones are tried first.

  /// The statement or expression that must run for the edit to have any effect, if that is known.
  std::optional<std::size_t> site;

  /// Set if the edit makes the code return, print or assign this constant.
  std::string constant;

  bool overlaps(const Correction& other) const {
    return file == other.file && offset <= other.offset + other.length &&
           other.offset <= offset + length;
  }
};

using Corrections = std::vector<Correction>;

/// One build holds no more than this many corrections, and a longer function gets none.
constexpr std::size_t max_corrections = 1500;
constexpr std::size_t max_function_tokens = 4000;

/// The corrections must not overlap.
std::vector<SourceFile> corrected(std::vector<SourceFile> files,
                                  std::vector<const Correction*> corrections);

/// How to run a student's code once, during a search.
struct Selection {
  std::vector<const Correction*> corrections;  ///< At most two.
  std::optional<std::size_t> stop_at;          ///< Exit with `site_reached` at this site.

  /// Exit with `out_of_steps` after about this many statements, unless it is 0. An endless loop
  /// then costs little time, and ends alike on a busy machine.
  std::int64_t max_steps = 0;

  static constexpr int site_reached = 77;
  static constexpr int out_of_steps = 78;
};

struct EditedProgram {
  std::vector<SourceFile> files;
  std::vector<std::string> environment;
};

/// The tokens of the teacher's starter files, read in the source's language, each between spaces.
std::string starter_tokens(const Exercise& exercise, const submitted::Source& source);

struct FailingCode {
  const submitted::Source& source;
  const Exercise& exercise;
  const Part& part;
  const Attempt* failure;  ///< The part's first failed check. Null if it only broke a rule.
  std::string starter = starter_tokens(exercise, source);
};

/// The corrections that a language offers for one part of one student's code.
class EditSpace {
 public:
  EditSpace() = default;
  EditSpace(const EditSpace&) = delete;
  EditSpace& operator=(const EditSpace&) = delete;
  virtual ~EditSpace() = default;

  /// The least rare first. Selections point into this list.
  virtual const Corrections& corrections() const = 0;

  /// Whether the selection takes a compiler run of its own. If so, it has no `stop_at` and no
  /// `max_steps`.
  virtual bool needs_build(const Selection& selection) const = 0;

  /// Gives every correction a build of its own, for when the one that they share does not work.
  virtual void stop_sharing() {}

  /// Whether the compiler rejects the code, and then whether a correction leaves that error in it.
  virtual bool has_error() const { return false; }
  virtual bool is_futile(const Correction& /*correction*/) const { return false; }

  /// The files to run. All the selections that need no build of a compiled language have the same.
  virtual EditedProgram variant(const Selection& selection) const = 0;
};

}  // namespace grader::repair
