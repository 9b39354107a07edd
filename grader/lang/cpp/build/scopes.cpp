#include "grader/lang/cpp/build/scopes.hpp"

#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/text.hpp"

namespace grader {

std::size_t Scopes::advance_to(std::size_t offset) {
  for (; at_ < code_.size() && code_.token(at_).offset < offset; ++at_) {
    pass();
  }
  return at_;
}

void Scopes::pass() {
  const auto word = code_.text(at_);
  if (word == "{") {
    const std::string outer = current().name_space;
    open_.push_back({outer + (outer.empty() || named_.empty() ? "" : "::") + named_, !is_class_});
  } else if (word == "}" && open_.size() > 1) {
    open_.pop_back();
  } else if (word == "namespace" && code_.text(at_ - 1) != "inline") {
    for (std::size_t next = at_ + 1; code_.is_word(next) || code_.text(next) == "::"; ++next) {
      if (code_.text(next) == "::" && code_.text(next + 1) == "inline") {
        next += 2;
      } else {
        named_ += code_.text(next);
      }
    }
  } else if (word == "class" || word == "struct") {
    is_class_ = word == "class";
  } else if (is_one_of(word, {"public", "private", "protected"}) && code_.text(at_ + 1) == ":") {
    open_.back().is_public = word == "public";
  }
  if (is_one_of(word, {"{", ";"})) {
    named_.clear();
    is_class_ = false;
  }
}

bool declares_in(const std::vector<SourceFile>& files, const std::string& name_space,
                 const std::string& name) {
  for (const SourceFile& file : files) {
    const Layout code(file.text);
    Scopes scopes(code);
    for (const Item& item : outline(file.text)) {
      scopes.advance_to(item.begin_offset);
      if (item.kind != Item::Kind::directive && item.name == name && item.owner.empty() &&
          scopes.current().name_space == name_space) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace grader
