#include "grader/steps/spelling.hpp"

#include <fmt/format.h>

#include <string_view>
#include <utility>

#include "grader/steps/budget.hpp"
#include "grader/steps/collections.hpp"
#include "grader/steps/decimal.hpp"
#include "grader/steps/function.hpp"
#include "grader/steps/protocols.hpp"
#include "grader/util/overloaded.hpp"

namespace grader::steps {
namespace {

std::string quote(std::string_view text) {
  const auto has = [&](char byte) { return text.find(byte) != std::string_view::npos; };
  const char delimiter = has('\'') && !has('"') ? '"' : '\'';
  std::string quoted(1, delimiter);
  while (!text.empty()) {
    const Character character = take_character(text);
    if (character.code == '\\' || character.bytes.front() == delimiter) {
      quoted += '\\';
    }
    quoted += character.is_printable() ? std::string(character.bytes) : character.escaped();
  }
  return quoted + delimiter;
}

std::string describe(const Function& function) {
  return std::visit(
      Overloaded{
          [](const Builtin& builtin) { return "<built-in function " + builtin.name + ">"; },
          [](const Callee& callee) { return "<function " + callee.name + ">"; },
          [](const BoundMethod& bound) { return "<method " + bound.name + ">"; },
      },
      function.target);
}

class Speller {
 public:
  void repr(const Value& value) {
    const Frame frame;
    const std::size_t begin = spelling_.text.size();
    const std::size_t objects_before = objects_;
    std::visit(
        Overloaded{
            [&](None) { write("None"); },
            [&](bool flag) { write(flag ? "True" : "False"); },
            [&](Int number) { write(fmt::format("{}", number)); },
            [&](double number) { write(spell_float(number)); },
            [&](const Str& text) { write(quote(text.bytes())); },
            [&](const List&) { items("[", value, "]"); },
            [&](const Tuple& tuple) { items("(", value, tuple->size() == 1 ? ",)" : ")"); },
            [&](const Set& set) { set->size() == 0 ? write("set()") : items("{", value, "}"); },
            [&](const Dict& dict) { entries(dict); },
            [&](const Range& range) { bounds(*range); },
            [&](const DictView&) { items(type_name(value) + "([", value, "])"); },
            [&](const IteratorPtr&) { write("<generator object>"); },
            [&](const ObjectPtr&) { object(value); },
            [&](const FunctionPtr& function) { write(describe(*function)); },
        },
        value.data());
    const bool unordered = value.is<Set>() || value.is<Dict>() || value.is<DictView>();
    if (value.is<Int>() || value.is<double>() || (unordered && objects_ == objects_before)) {
      mark(LenientSpan::Kind::literal, begin);
    }
  }

  void str(const Value& value) {
    const Frame frame;
    if (const auto* text = value.get_if<Str>()) {
      write(text->bytes());
    } else if (!ask(value, "__str__")) {
      repr(value);
    }
  }

  Spelling finish() { return std::move(spelling_); }

 private:
  void write(std::string_view text) {
    spend_on_bytes(text.size());
    spelling_.text += text;
  }

  void mark(LenientSpan::Kind kind, std::size_t begin) {
    spend_on_bytes(sizeof(LenientSpan) / 2);
    spelling_.marks.push_back({kind, begin, spelling_.text.size()});
  }

  void items(std::string_view open, const Value& container, std::string_view close) {
    write(open);
    const IteratorPtr iterator = iterate(container);
    for (const char* separator = ""; const auto item = iterator->next(); separator = ", ") {
      write(separator);
      repr(*item);
    }
    write(close);
  }

  void entries(const Dict& dict) {
    write("{");
    const IteratorPtr iterator = iterate(DictView{DictView::Kind::items, dict});
    for (const char* separator = ""; const auto item = iterator->next(); separator = ", ") {
      write(separator);
      repr(item->as<Tuple>()->front());
      write(": ");
      repr(item->as<Tuple>()->back());
    }
    write("}");
  }

  void bounds(const Progression& range) {
    write(fmt::format("range({}, {}", range.start, range.stop));
    write(range.step == 1 ? ")" : fmt::format(", {})", range.step));
  }

  void object(const Value& value) {
    ++objects_;
    if (!ask(value, "__repr__")) {
      write("<" + type_name(value) + " object>");
    }
  }

  /// Writes the result of the object's __str__ or __repr__. Returns false if it lacks the method.
  bool ask(const Value& value, const std::string& method) {
    const auto answer = call_special(value, method);
    if (!answer) {
      return false;
    }
    if (!answer->is<Str>()) {
      throw Raised("TypeError",
                   fmt::format("{} returned non-string (type {})", method, type_name(*answer)));
    }
    const std::size_t begin = spelling_.text.size();
    write(answer->as<Str>().bytes());
    mark(LenientSpan::Kind::foreign, begin);
    return true;
  }

  Spelling spelling_;
  std::size_t objects_ = 0;
};

}  // namespace

Spelling spell_repr(const Value& value) {
  Speller speller;
  speller.repr(value);
  return speller.finish();
}

Spelling spell_str(const Value& value) {
  Speller speller;
  speller.str(value);
  return speller.finish();
}

std::string repr(const Value& value) {
  return spell_repr(value).text;
}

std::string str(const Value& value) {
  return spell_str(value).text;
}

}  // namespace grader::steps
