// Corrections of the declarations in C and C++ that compiles.

#include <fmt/format.h>

#include <algorithm>

#include "grader/intake/submission.hpp"
#include "grader/lang/cpp/repair/corrections.hpp"
#include "grader/outcome/outcome.hpp"
#include "grader/syntax/cpp/spelling.hpp"
#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

/// Whether the first use of a variable may read it.
bool may_be_read_first(const Syntax& code, std::size_t name, Span body) {
  std::size_t use = name + 1;
  while (use < body.past && code.text(use) != code.text(name)) {
    ++use;
  }
  return use < body.past && code.text(use + 1) != "=" &&
         !is_one_of(code.text(use - 1), {">>", "&"});
}

/// Whether the code may change a variable, or one of its items.
bool may_be_changed(const Syntax& code, std::size_t name, Span body) {
  for (std::size_t at = name + 1; at < body.past; ++at) {
    std::size_t next = at + 1;
    while (code.text(next) == "[") {
      next = std::max(next, code.partner(next)) + 1;
    }
    if (code.text(at) == code.text(name) &&
        (is_one_of(code.text(next), {"=", "+=", "-=", "*=", "/=", "++", "--"}) ||
         (code.text(next) == "." && !is_one_of(code.text(next + 1), {"size", "length", "empty"})) ||
         is_one_of(code.text(at - 1), {"++", "--", ">>"}) || code.text(at - 2) == "swap")) {
      return true;
    }
  }
  return false;
}

/// Widens an `int` or a `float` if the failure or the code shows a reason to.
void correct_number_type(Corrector& corrector, Span type, const FailingCode& failing, Span body) {
  const Syntax& code = corrector.code;
  std::string shown;
  if (const Attempt* failure = failing.failure) {
    shown =
        failure->step->source + " " + failure->step->want + failure->expected + " " + failure->got;
  }
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  const bool has_large_number =
      std::search_n(shown.begin(), shown.end(), 6, true,
                    [&](char byte, bool /*wanted*/) { return is_digit(byte); }) != shown.end();
  const bool has_fraction = std::ranges::adjacent_find(shown, [&](char first, char second) {
                              return is_digit(first) && second == '.';
                            }) != shown.end();
  const std::string_view written = code.source_of(type);
  if (written == "int" && has_large_number) {
    corrector.replace(type, "long long", last);
  }
  if ((written == "int" && (has_fraction || code.has("double", body))) || written == "float") {
    corrector.replace(type, "double", has_fraction ? last - 1 : last + 2);
  }
  if (is_one_of(written, {"unsigned", "unsigned int", "size_t", "std::size_t", "short", "char",
                          "bool", "double"})) {
    corrector.replace(type, "int", written == "bool" || written == "double" ? last + 4 : last + 1);
  }
}

/// Makes a function return what it prints, and gives it the result type that it needs for that.
void return_printed(Corrector& corrector, Span type, const std::string& wanted, const Site& site) {
  const Syntax& code = corrector.code;
  const std::size_t stream = site.span.first + (code.text(site.span.first) == "std" ? 2 : 0);
  const Span value = code.text(stream) == "cout"
                         ? Span{stream + 2, code.find("<<", {stream + 2, site.span.past - 1})}
                         : Span{stream + 4, site.span.past - 2};
  if (!is_one_of(code.text(stream), {"cout", "printf"}) || type.first >= type.past ||
      value.first >= value.past) {
    return;
  }
  const std::string statement = fmt::format("return {};", code.source_of(value));
  if (code.source_of(type) != "void") {
    corrector.replace(site.span, statement, 1);
    return;
  }
  const std::size_t begin = code.end_of(type.past - 1);
  const std::string_view between =
      code.source().substr(begin, code.token(site.span.first).offset - begin);
  corrector.replace({type.first, site.span.past}, wanted + std::string(between) + statement, 1);
}

void correct_result(Corrector& corrector, const Item& function, const FunctionBody& body,
                    const Declaration* declared) {
  const Syntax& code = corrector.code;
  const Span type = result_of(code, function);
  if (declared != nullptr && declared->result.kind != Type::Kind::none) {
    const std::string wanted = cpp_type(declared->result);
    const std::string_view written = code.source_of(type);
    if (written.find('<') == std::string::npos && !wanted.ends_with(written)) {
      corrector.replace(type, wanted, written == "void" ? last : 3);
    }
    for (const Site& site : body.sites) {
      return_printed(corrector, type, wanted, site);
    }
  }
  const std::size_t close = code.index_at(function.end_offset) - 1;
  const bool ends_in_return = !body.sites.empty() && body.sites.back().span.past == close &&
                              code.text(body.sites.back().span.first) == "return" &&
                              code.text(body.sites.back().span.first - 1) != ")";
  if (type.first == type.past || code.source_of(type) == "void" || ends_in_return ||
      function.name == "main") {
    return;
  }
  const bool is_likely = !code.has("return", {type.past, close});
  const auto add_return = [&](const std::string& value, int rarity) {
    const std::size_t line = code.token(close).starts_line
                                 ? code.source().rfind('\n', code.token(close).offset)
                                 : std::string::npos;
    const std::string indent(static_cast<std::size_t>(code.token(close).start.column) + 3, ' ');
    if (line == std::string::npos) {
      corrector.insert_before(close, fmt::format("return {}; ", value), rarity);
    } else {
      corrector.replace_bytes(line, line, fmt::format("\n{}return {};", indent, value), rarity);
    }
  };
  const auto like = variables_in(code, {type.first, type.past + 1});
  for (const Variable* variable : corrector.visible_at(close - 1)) {
    if (variable->scope.first > 0 && (like.empty() || variable->type == like.front().type ||
                                      like.front().type == Variable::function)) {
      add_return(variable->name, is_likely ? 1 : last);
    }
  }
  const bool is_bool = code.source_of(type) == "bool";
  for (const char* value : {is_bool ? "false" : "0", is_bool ? "true" : "-1"}) {
    add_return(value, last - 1);
  }
}

}  // namespace

void correct_declarations(Corrector& corrector, const Item& function, const FunctionBody& body,
                          const FailingCode& failing) {
  const Syntax& code = corrector.code;
  const Span whole = code.span_of(function.begin_offset, function.end_offset);
  const auto signatures = failing.exercise.signatures(
      function.owner.empty() ? function.name : function.owner + "." + function.name);
  const Declaration* declared = signatures.empty() ? nullptr : signatures.front();
  correct_result(corrector, function, body, declared);
  for (std::size_t i = 0; i < body.declarators.size(); ++i) {
    const auto& [type, name, is_parameter] = body.declarators[i];
    const bool is_plain = type.past == name && code.text(name + 1) != "[";
    if (is_parameter && is_plain && may_be_changed(code, name, whole) &&
        failing.source.language->answers_calls) {
      const bool must_change =
          declared != nullptr && i < declared->parameters.size() && declared->parameters[i].inout;
      corrector.insert_after(name - 1, "&", must_change ? 0 : declared == nullptr ? 4 : last);
    } else if (is_parameter && code.text(name - 1) == "&" && !code.has("const", type)) {
      corrector.replace(name - 1, code.end_of(name - 2) + 1 == code.token(name).offset ? " " : "",
                        failing.failure == nullptr ? 0 : last + 1);
    } else if (!is_parameter && is_one_of(code.text(name + 1), {";", ","})) {
      const bool is_likely = may_be_read_first(code, name, whole);
      const std::string& kind = body.variables[i].type;
      if (kind == Variable::integer || kind == Variable::real || kind.ends_with('*')) {
        corrector.insert_after(name, " = 0", is_likely ? 0 : last + 1);
        corrector.insert_after(name, " = 1", is_likely ? 3 : last + 5);
      } else if (kind == "bool") {
        corrector.insert_after(name, " = false", is_likely ? 0 : last);
        corrector.insert_after(name, " = true", is_likely ? 0 : last);
      }
    } else if (!is_parameter && code.text(name + 1) == "[" &&
               is_one_of(code.text(code.partner(name + 1) + 1), {";", ","})) {
      corrector.insert_after(code.partner(name + 1), " = {0}", last);
    }
    correct_number_type(corrector, type, failing, whole);
    if (code.text(type.first) == "static") {
      corrector.replace_bytes(code.token(type.first).offset, code.token(type.first + 1).offset, "",
                              4);
    }
  }
  if (function.name != "main") {
    correct_number_type(corrector, result_of(code, function), failing, whole);
  }
}

}  // namespace grader::repair
