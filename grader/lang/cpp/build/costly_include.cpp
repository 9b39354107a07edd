#include "grader/lang/cpp/build/costly_include.hpp"

#include <algorithm>
#include <iterator>

#include "grader/lang/cpp/build/prelude.hpp"
#include "grader/syntax/cpp/tokens.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// The directive that takes the header's place. `<climits>` is much used, and costs nothing.
std::string replacement_for(const std::string& library) {
  return library == whole_library ? "#include <climits>" : "";
}

/// Follows the braces of a preprocessed text, to tell which words stand at namespace scope.
class NamespaceScope {
 public:
  /// Takes each token in turn. Returns whether it is a word that stands directly in the global
  /// namespace or in `std`, or in an enumeration there.
  bool holds(const Token& token) {
    if (token.text == "{" || token.text == "}" || token.text == ";") {
      depth_ += token.text == "{" && !keeps_names_visible() ? 1 : 0;
      depth_ -= token.text == "}" && depth_ > 0 ? 1 : 0;
      head_.clear();
      return false;
    }
    if (depth_ > 0) {
      return false;
    }
    const bool is_member = !head_.empty() && head_.back() == "::" && head_.front() != "using";
    const bool is_suffix = !head_.empty() && head_.back() == R"("")";  // As in operator""i.
    head_.push_back(token.text);
    return token.kind == Token::Kind::word && !is_member && !is_suffix;
  }

  /// The last word. After `using`, it is qualified, since `using std::abs` adds overloads to `abs`.
  std::string name() const {
    const bool is_qualified = head_.size() > 2 && head_[head_.size() - 2] == "::";
    return is_qualified ? join({head_.end() - 3, head_.end()}, "") : std::string(head_.back());
  }

 private:
  /// Whether the brace after `head_` opens `std`, an inline namespace, `extern "C"` or a plain
  /// enum.
  bool keeps_names_visible() {
    if (head_.size() >= 3 && head_[0] == "inline" && head_[1] == "namespace") {
      namespaces_.insert(head_[2]);  // It may be opened again without `inline`.
      return true;
    }
    return (head_.size() >= 2 && head_[0] == "namespace" && namespaces_.contains(head_[1])) ||
           (head_.size() == 2 && head_[0] == "extern") ||
           (std::ranges::count(head_, "enum") > 0 && std::ranges::count(head_, "class") == 0);
  }

  std::set<std::string_view> namespaces_ = {"std"};
  std::vector<std::string_view> head_;  ///< The tokens so far of the current declaration.
  int depth_ = 0;
};

/// The macros, and the words at namespace scope, of harness/standard.hpp followed by `directive`.
std::set<std::string> names_with(const std::string& directive, const Compiler& compiler,
                                 const fs::path& scratch) {
  std::set<std::string> names;
  NamespaceScope scope;
  for_each_header_token(compiler, scratch, directive, [&](const Token& token) {
    if (token.kind == Token::Kind::directive) {
      names.insert(directive_of(token).subject);
    } else if (scope.holds(token) && !is_keyword(token.text)) {
      names.insert(scope.name());
    }
  });
  return names;
}

}  // namespace

CostlyInclude::CostlyInclude(const Compiler& compiler, const Cache& cache, std::string library)
    : library_(std::move(library)) {
  const auto list_names = [&](const fs::path& entry) {
    const TempDir scratch(entry);
    std::vector<std::string> added;
    std::ranges::set_difference(names_with("#include " + library_, compiler, scratch.path()),
                                names_with(replacement_for(library_), compiler, scratch.path()),
                                std::back_inserter(added));
    write_file(entry / "names", join(added, "\n"));
  };
  const Cache::Entry files =
      cache.entry("names-" + sha256_of_all({compiler.identity(), library_}), list_names);
  const std::string names = read_file(*files / "names");
  for (const auto name : lines_of(names)) {
    names_.emplace(name.substr(name.rfind(':') + 1));
  }
}

bool CostlyInclude::is_used_by(std::string_view code) const {
  std::string_view previous;
  const auto is_its_name = [&](const Token& token) {
    const bool is_member = previous == "." || previous == "->";
    previous = token.text;
    return !is_member && names_.contains(token.text);
  };
  return std::ranges::any_of(tokenize(code), [&](const Token& token) {
    return token.kind == Token::Kind::directive && directive_of(token).name != "include"
               ? std::ranges::any_of(tokenize(token.text.substr(1)), is_its_name)
               : is_its_name(token);
  });
}

std::optional<std::vector<SourceFile>> CostlyInclude::removed_from(
    std::vector<SourceFile> files, const std::vector<std::string>& other_code) const {
  const auto uses_it = [&](const std::string& code) { return is_used_by(code); };
  if (std::ranges::any_of(files, uses_it, &SourceFile::text) ||
      std::ranges::any_of(other_code, uses_it)) {
    return std::nullopt;
  }
  std::string& text = files.front().text;
  const auto tokens = tokenize(text);
  const auto found = std::ranges::find_if(
      tokens, [&](const Token& token) { return directive_of(token).subject == library_; });
  const auto line_ends = static_cast<std::size_t>(std::ranges::count(found->text, '\n'));
  text.replace(found->offset, found->text.size(),
               replacement_for(library_) + std::string(line_ends, '\n'));
  return files;
}

}  // namespace grader
