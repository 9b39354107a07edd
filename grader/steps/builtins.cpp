#include "grader/steps/builtins.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "grader/steps/decimal.hpp"
#include "grader/steps/iteration.hpp"
#include "grader/steps/numbers.hpp"
#include "grader/steps/protocols.hpp"

namespace grader::steps {
namespace {

using Invoked = const Invocation&;

std::string separator(Invoked call, const std::string& keyword, const char* usual) {
  const Value given = call.keyword_or(keyword, None{});
  if (!given.is<None>() && !given.is<Str>()) {
    throw Raised("TypeError", keyword + " must be None or a string, not " + type_name(given));
  }
  return given.is<Str>() ? given.as<Str>().bytes() : usual;
}

Value print(Invoked call) {
  const std::string between = separator(call, "sep", " ");
  const std::string end = separator(call, "end", "\n");
  Transcript& transcript = call.evaluator.transcript();
  for (const Value& value : call.args) {
    if (&value != call.args.data()) {
      transcript.separate(between);
    }
    transcript.print(value);
  }
  transcript.separate(end);
  return None{};
}

Value int_of_text(const Value& text, Int base) {
  if (base < 2 || base > 36) {
    throw Raised("ValueError", "int() base must be >= 2 and <= 36");
  }
  if (const auto number = read_int(text.as<Str>().bytes(), static_cast<int>(base))) {
    return *number;
  }
  throw Raised("ValueError",
               fmt::format("invalid literal for int() with base {}: {}", base, repr(text)));
}

Value int_of(Invoked call) {
  const Value value = call.arg_or(0, 0);
  if (value.is<Str>()) {
    return int_of_text(value, to_int(call.arg_or(1, 10)));
  }
  if (call.args.size() == 2) {
    throw Raised("TypeError", "int() can't convert non-string with explicit base");
  }
  if (!is_number(value)) {
    throw Raised("TypeError",
                 "int() argument must be a string, a bytes-like object or a real number, not '" +
                     type_name(value) + "'");
  }
  return value.is<double>() ? whole_part(value.as<double>()) : to_int(value);
}

Value float_of(Invoked call) {
  const Value value = call.arg_or(0, 0);
  if (is_number(value)) {
    return to_double(value);
  }
  if (!value.is<Str>()) {
    throw Raised("TypeError", "float() argument must be a string or a real number, not '" +
                                  type_name(value) + "'");
  }
  if (const auto number = read_float(value.as<Str>().bytes())) {
    return *number;
  }
  throw Raised("ValueError", "could not convert string to float: " + repr(value));
}

Value absolute(Invoked call) {
  const Value& value = call.args[0];
  if (const auto number = if_int(value)) {
    return *number < 0 ? checked_subtract(0, *number) : *number;
  }
  if (!value.is<double>()) {
    throw Raised("TypeError", "bad operand type for abs(): '" + type_name(value) + "'");
  }
  return std::abs(value.as<double>());
}

Value rounded(Invoked call) {
  const Value& value = call.args[0];
  const Value decimals = call.arg_or(1, None{});
  if (!is_number(value)) {
    throw Raised("TypeError", "type " + type_name(value) + " doesn't define __round__ method");
  }
  if (const auto* number = value.get_if<double>()) {
    return decimals.is<None>() ? Value(whole_part(round_to(*number, 0)))
                               : Value(round_to(*number, to_int(decimals)));
  }
  return round_to(to_int(value), decimals.is<None>() ? 0 : to_int(decimals));
}

Value range(Invoked call) {
  const Int first = to_int(call.args[0]);
  const Progression bounds =
      call.args.size() == 1 ? Progression{0, first}
                            : Progression{first, to_int(call.args[1]), to_int(call.arg_or(2, 1))};
  if (bounds.step == 0) {
    throw Raised("ValueError", "range() arg 3 must not be zero");
  }
  return std::make_shared<const Progression>(bounds);
}

bool is_instance(const Value& value, const Value& type) {
  static const std::set<std::string> builtin_types{"bool",  "int", "float", "str",  "list",
                                                   "tuple", "set", "dict",  "range"};
  const Frame frame;
  if (const auto* types = type.get_if<Tuple>()) {
    return std::ranges::any_of(**types, [&](const Value& one) { return is_instance(value, one); });
  }
  if (const auto* function = type.get_if<FunctionPtr>()) {
    const auto* const object = value.get_if<ObjectPtr>();
    if (const auto* declared = std::get_if<Callee>(&(*function)->target)) {
      return object != nullptr && (*object)->is_instance(declared->name);
    }
    if (const auto* plain = std::get_if<Builtin>(&(*function)->target);
        plain && builtin_types.contains(plain->name)) {
      return object == nullptr &&
             (type_name(value) == plain->name || (plain->name == "int" && value.is<bool>()));
    }
  }
  throw Raised("TypeError", "isinstance() arg 2 must be a type, a tuple of types, or a union");
}

Values items_of(Invoked call) {
  return call.args.empty() ? Values() : collect(call.args[0]);
}

struct Definition {
  Signature signature;
  Value (*run)(Invoked);
};

const std::map<std::string, Definition>& definitions() {
  constexpr std::size_t many = Signature::many;
  static const std::map<std::string, Definition> table{
      {"abs", {{1, 1}, absolute}},
      {"all", {{1, 1}, builtin::all}},
      {"any", {{1, 1}, builtin::any}},
      {"bool", {{0, 1}, [](Invoked call) -> Value { return truth(call.arg_or(0, false)); }}},
      {"count", {{0, 2, {"start"}}, builtin::count}},
      {"dict", {{0, 1}, [](Invoked call) { return collect_dict(call.arg_or(0, make_list())); }}},
      {"enumerate", {{1, 2, {"start"}}, builtin::enumerate}},
      {"float", {{0, 1}, float_of}},
      {"int", {{0, 2}, int_of}},
      {"isinstance",
       {{2, 2}, [](Invoked call) -> Value { return is_instance(call.args[0], call.args[1]); }}},
      {"islice", {{2, 4}, builtin::islice}},
      {"iter", {{1, 1}, [](Invoked call) -> Value { return iterate(call.args[0]); }}},
      {"len", {{1, 1}, [](Invoked call) -> Value { return length(call.args[0]); }}},
      {"list", {{0, 1}, [](Invoked call) { return make_list(items_of(call)); }}},
      {"max", {{1, many, {"key", "default"}}, builtin::max}},
      {"min", {{1, many, {"key", "default"}}, builtin::min}},
      {"next", {{1, 2}, builtin::next}},
      {"print", {{0, many, {"sep", "end"}}, print}},
      {"range", {{1, 3}, range}},
      {"repr", {{1, 1}, [](Invoked call) -> Value { return repr(call.args[0]); }}},
      {"reversed", {{1, 1}, builtin::reversed}},
      {"round", {{1, 2}, rounded}},
      {"set", {{0, 1}, [](Invoked call) { return make_set(items_of(call)); }}},
      {"sorted", {{1, 1, {"key", "reverse"}}, builtin::sorted}},
      {"str", {{0, 1}, [](Invoked call) -> Value { return str(call.arg_or(0, "")); }}},
      {"sum", {{1, 2, {"start"}}, builtin::sum}},
      {"tuple", {{0, 1}, [](Invoked call) { return make_tuple(items_of(call)); }}},
      {"zip", {{0, many}, builtin::zip}},
  };
  return table;
}

}  // namespace

bool is_builtin(const std::string& name) {
  return definitions().contains(name);
}

Value call_builtin(const std::string& name, const Invocation& call) {
  const Definition& definition = definitions().at(name);
  definition.signature.check(name, call);
  return definition.run(call);
}

}  // namespace grader::steps
