#include <fmt/format.h>

#include <algorithm>

#include "grader/lang/cpp/audit/audit.hpp"
#include "grader/syntax/cpp/expressions.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/syntax/cpp/spelling.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

using Kind = Stub::Kind;

/// The head of a function's definition, with what is needed to write a new body for it.
class DefinitionHead {
 public:
  DefinitionHead(const Syntax& code, const Item& item)
      : code_(code),
        whole_(code.span_of(item.begin_offset, item.body->offset)),
        is_coroutine_(code.has("co_yield", code.span_of(item.body->offset, item.end_offset))) {
    const std::size_t named_operator = code.find("operator", whole_);
    const std::size_t name =
        named_operator < whole_.past ? named_operator : code.find("(", whole_) - 1;
    open_ = code.find("(", {name + (item.name == "operator()" ? 3 : 1), whole_.past});
    const std::size_t arrow = code.find("->", {open_, whole_.past});
    result_ = arrow < whole_.past
                  ? Span{arrow + 1, whole_.past}
                  : Span{whole_.first + (code.text(whole_.first) == "template" ? 2 : 0),
                         code.start_of_path(name)};
  }

  bool mentions(const std::string& name) const { return code_.has(name, whole_); }
  bool is_coroutine() const { return is_coroutine_; }
  bool returns(std::string_view token) const { return code_.has(token, result_); }

  /// The result type, without `const`, `&` and specifiers such as `static`.
  std::string result() const {
    std::string type;
    for (std::size_t at = result_.first; at < result_.past; ++at) {
      if (!is_one_of(code_.text(at), {"const", "&", "static", "inline", "virtual", "friend"})) {
        type.append(code_.text(at)).append(" ");
      }
    }
    return type;
  }

  std::string_view parameter(std::size_t position) const {
    Span rest{open_ + 1, code_.partner(open_)};
    for (; position > 0; --position) {
      rest.first = code_.find(",", rest) + 1;
    }
    return code_.text(std::min(code_.find(",", rest), code_.find("=", rest)) - 1);
  }

 private:
  const Syntax& code_;
  Span whole_;
  bool is_coroutine_;
  std::size_t open_;
  Span result_{};
};

std::string statements_for(const DefinitionHead& head, const Item& item,
                           const Declaration* declared, const Stub& stub) {
  const std::string value = stub.kind == Kind::constant ? stub.cpp
                            : stub.kind == Kind::argument
                                ? std::string(head.parameter(stub.position))
                                : "{}";
  if (head.is_coroutine()) {
    if (stub.kind == Kind::nothing) {
      return "co_return;";
    }
    return fmt::format("{} stub = {}; for (auto each : stub) co_yield each;",
                       stub.kind == Kind::constant
                           ? cpp_type({Type::Kind::list, declared->result.items})
                           : "auto&",
                       value);
  }
  if (item.name == "operator<<" && head.returns("ostream")) {
    return fmt::format("return {};", head.parameter(0));
  }
  std::string printing =
      stub.kind == Kind::prints ? fmt::format("std::cout << {}; ", cpp_string(stub.text)) : "";
  const bool is_deduced = item.deduces_result && declared != nullptr;
  if (head.returns("void") || (is_deduced && declared->result.kind == Type::Kind::none)) {
    return printing;
  }
  if (stub.kind != Kind::argument && (is_deduced || head.returns("&"))) {
    return fmt::format("{}{}{} stub = {}; return stub;", printing,
                       head.returns("&") ? "static " : "",
                       is_deduced ? cpp_type(declared->result) : head.result(), value);
  }
  return fmt::format("{}return {};", printing, value);
}

const Declaration* declaration_of(const Item& item, const Part& part, const Exercise& exercise) {
  for (const Declaration* declared : functions_of(part, exercise)) {
    if (declared->owner == item.owner &&
        std::ranges::count(cpp_uses(*declared), item.name, &CppUse::name) > 0 &&
        (item.name != "operator[]" || declared->name != "__setitem__")) {
      return declared;
    }
  }
  return nullptr;
}

bool belongs_to(const Part& part, const Item& item, const DefinitionHead& head) {
  if (!item.owner.empty() || !item.name.starts_with("operator")) {
    return part.owns(item.owner.empty() ? item.name : item.owner) && item.name != "operator=";
  }
  return std::ranges::any_of(part.covers,
                             [&](const std::string& name) { return head.mentions(name); });
}

}  // namespace

std::string with_stub_bodies(const std::string& source, const Part& part, const Exercise& exercise,
                             const Stubs& stubs, bool keep_constructors) {
  const Syntax code(source);
  std::string changed;
  std::size_t copied = 0;
  for (Item& item : outline(source)) {
    if (!item.body) {
      continue;
    }
    if (item.name != item.owner &&
        ("::" + exercise.namespace_of(item.name)).ends_with("::" + item.owner)) {
      item.owner.clear();  // An outline takes the `ds` of `ds::f` for a class.
    }
    const DefinitionHead head(code, item);
    const Declaration* declared = declaration_of(item, part, exercise);
    const bool is_constructor = item.name == item.owner;  // Also true of a destructor.
    const bool has_unknown_type =
        item.deduces_result && (declared == nullptr || item.name == "begin");
    if ((exercise.has_interface() && !belongs_to(part, item, head)) ||
        (is_constructor && keep_constructors) || has_unknown_type) {
      continue;
    }
    const auto chosen = declared == nullptr ? stubs.end() : stubs.find(declared->full_name());
    const Stub stub = chosen == stubs.end() ? Stub{} : chosen->second;
    changed += source.substr(copied, item.body->offset - copied) + "{ " +
               (is_constructor ? "" : statements_for(head, item, declared, stub)) + " }";
    copied = item.end_offset;
  }
  return changed + source.substr(copied);
}

}  // namespace grader::audit
