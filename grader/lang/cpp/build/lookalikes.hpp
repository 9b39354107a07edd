#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/lang/cpp/build/scopes.hpp"
#include "grader/util/message.hpp"

namespace grader {

/// Finds what a student wrote instead of a declaration that the compiler could not call. This class
/// reads the source text, so it is used only to word a failure, never to decide one.
class Lookalikes {
 public:
  Lookalikes(const Exercise& exercise, const std::vector<SourceFile>& files);

  /// Returns nothing if the files have nothing like `wanted`.
  std::optional<Message> describe(const Declaration& wanted) const;

 private:
  struct Found : ScopedItem {
    const SourceFile* file = nullptr;
    std::string head;  ///< As written, on one line and without its body.
  };

  const Found* find(const std::string& owner, const std::string& name) const;
  const Found* misspelling(const std::string& owner, const std::string& name, bool of_type) const;
  std::optional<Message> describe_function(const Declaration& wanted) const;
  std::optional<Message> describe_member(const Declaration& wanted, const Found& type) const;
  bool is_misplaced(const Found& found) const;
  static Message message(const std::string& key, const Found& found, const Declaration& wanted);

  const Exercise& exercise_;
  std::vector<Found> found_;
};

}  // namespace grader
