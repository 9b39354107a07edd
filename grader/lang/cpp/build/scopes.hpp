#pragma once

#include <string>
#include <vector>

#include "grader/assignment/assignment.hpp"
#include "grader/syntax/cpp/layout.hpp"

namespace grader {

/// Follows the braces through a file, to track each token's namespace and access level.
class Scopes {
 public:
  struct Scope {
    std::string name_space;  ///< Such as `a::b`. Inline and unnamed namespaces are left out.
    bool is_public = true;
  };

  explicit Scopes(const Layout& code) : code_(code) {}

  /// Moves on to the first token at or after `offset`, and returns its index.
  std::size_t advance_to(std::size_t offset);

  const Scope& current() const { return open_.back(); }

 private:
  void pass();

  const Layout& code_;
  std::size_t at_ = 0;
  std::vector<Scope> open_{1};
  std::string named_;
  bool is_class_ = false;
};

/// Whether one of the files declares `name` directly in the namespace.
bool declares_in(const std::vector<SourceFile>& files, const std::string& name_space,
                 const std::string& name);

}  // namespace grader
