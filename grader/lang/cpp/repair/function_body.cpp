#include "grader/lang/cpp/repair/function_body.hpp"

#include <algorithm>

#include "grader/util/text.hpp"

namespace grader::repair {
namespace {

bool is_declaring(const Syntax& code, std::size_t first) {
  return code.is_declaration(first) &&
         !is_one_of(code.text(first), {"delete", "goto", "using", "typedef"});
}

/// The first declarator's name: the last word before its value, its brackets or its end.
std::size_t name_in(const Syntax& code, Span declaration) {
  std::size_t at = declaration.first;
  while (at < declaration.past && !is_one_of(code.text(at), {"=", "(", "[", "{", ",", ";", ":"})) {
    ++at;
  }
  return at - 1;
}

std::string type_of(const Syntax& code, const Declarator& declared) {
  std::string type;
  for (std::size_t at = declared.type.first; at < declared.type.past; ++at) {
    if (!is_one_of(code.text(at), {"const", "static", "constexpr", "std", "::", "struct"})) {
      type += code.text(at);
    }
  }
  std::erase(type, ' ');
  if (type == "auto") {
    return "";
  }
  if (code.text(declared.name - 1) == "*" || code.text(declared.name + 1) == "[") {
    return type + "*";
  }
  const std::string_view last = code.text(declared.type.past - 1);
  if (is_one_of(last, {"int", "long", "short", "unsigned", "ll"}) || last.ends_with("_t")) {
    return Variable::integer;
  }
  return last == "float" || last == "double" ? Variable::real : type;
}

/// Each name that a declaration declares.
std::vector<Declarator> declarators_in(const Syntax& code, Span declaration) {
  const std::size_t first = name_in(code, declaration);
  Span type{declaration.first, first};
  while (type.past > type.first && is_one_of(code.text(type.past - 1), {"*", "&", "&&"})) {
    --type.past;
  }
  std::vector<Declarator> found;
  for (std::size_t name = first; name < declaration.past && name > declaration.first;) {
    if (code.is_word(name)) {
      found.push_back({type, name});
    }
    const std::size_t comma = code.find(",", {name, declaration.past});
    name = comma < declaration.past
               ? std::max(name_in(code, {comma + 1, declaration.past}), comma + 1)
               : comma;
  }
  return found;
}

class BodyReader {
 public:
  BodyReader(const Syntax& code, FunctionBody& body) : code_(code), body_(body) {}

  void parameters(std::size_t open, std::size_t scope_end) {
    const std::size_t close = code_.partner(open);
    for (std::size_t at = open + 1; at < close; ++at) {
      const Span parameter{at, code_.find(",", {at, close})};
      for (Declarator declared : declarators_in(code_, parameter)) {
        declared.is_parameter = true;
        declare(declared, scope_end);
      }
      at = parameter.past;
    }
  }

  /// Reads the statement at the start of `rest`, and returns the index past it.
  std::size_t statement(Span rest) {
    const std::size_t at = rest.first;
    const std::string_view word = code_.text(at);
    if (at >= rest.past) {
      return rest.past;
    }
    if (word == "{") {
      const std::size_t close = std::min(std::max(code_.partner(at), at), rest.past);
      for (std::size_t next = at + 1; next < close;) {
        next = statement({next, close});
      }
      return close + 1;
    }
    if (is_one_of(word, {"if", "while", "for", "switch", "catch"})) {
      return branch(rest);
    }
    if (word == "case" || word == "default") {
      return code_.find(":", rest) + 1;
    }
    if (is_one_of(word, {"do", "try", "else"})) {
      return statement({at + 1, rest.past});
    }
    if (word == ";" || code_.is(at, Token::Kind::directive)) {
      return at + 1;
    }
    const std::size_t end = code_.find(";", rest);
    if (is_declaring(code_, at)) {
      declaration({at, end}, rest.past);
    } else if (end < rest.past && !is_one_of(word, {"using", "typedef"})) {
      add_site(Site::Kind::statement, {at, end + 1});
    }
    return end + 1;
  }

 private:
  std::size_t branch(Span rest) {
    const std::string_view word = code_.text(rest.first);
    const std::size_t open = code_.find("(", rest);
    const Span header{open + 1, std::min(std::max(open, code_.partner(open)), rest.past)};
    const std::size_t known = body_.variables.size();
    if (word == "for") {
      loop_header(header, rest.past);
    } else if (word != "catch" && open == rest.first + 1) {
      if (const std::size_t semicolon = code_.find(";", header); semicolon < header.past) {
        loop_header(header, rest.past);
      } else if (is_declaring(code_, header.first) && code_.find("=", header) < header.past &&
                 code_.find("&&", header) == header.past) {
        declaration(header, rest.past);
      } else {
        add_site(word == "switch" ? Site::Kind::value : Site::Kind::condition, header);
      }
    }
    if (word != "switch" && word != "catch") {
      body_.branches.push_back(rest.first);
    }
    const std::size_t declared = body_.variables.size();
    const std::size_t past = statement({header.past + 1, rest.past});
    for (std::size_t i = known; i < declared; ++i) {
      body_.variables[i].scope.past = past;
    }
    return past;
  }

  void loop_header(Span header, std::size_t scope_end) {
    const Span start{header.first, code_.find(";", header)};
    if (start.past == header.past) {
      const std::size_t count = body_.declarators.size();
      declaration({header.first, code_.find(":", header)}, scope_end);
      for (std::size_t i = count; i < body_.declarators.size(); ++i) {
        body_.declarators[i].is_parameter = true;
      }
      body_.constants.push_back({code_.find(":", header) + 1, header.past});
      return;
    }
    if (is_declaring(code_, start.first)) {
      declaration(start, scope_end);
    } else {
      add_site(Site::Kind::effect, start);
    }
    const Span test{start.past + 1, code_.find(";", {start.past + 1, header.past})};
    add_site(Site::Kind::condition, test);
    add_site(Site::Kind::effect, {test.past + 1, header.past});
  }

  void declaration(Span span, std::size_t scope_end) {
    for (const Declarator& declared : declarators_in(code_, span)) {
      const auto says = [&](std::string_view word) { return code_.has(word, declared.type); };
      const std::size_t next = declared.name + 1;
      const Span value{next + 1, code_.find(",", {next, span.past})};
      if (says("static") || says("constexpr") || code_.text(next) == "[" ||
          code_.text(declared.name - 1) == "&" || code_.text(value.first) == "{" ||
          code_.text(next) == "{" ||
          (says("const") && code_.is(value.first, Token::Kind::literal))) {
        body_.constants.push_back({next, value.past});
      } else if (code_.text(next) == "=") {
        add_site(Site::Kind::value, value, says("auto") ? "" : code_.text(declared.name));
      } else if (code_.text(next) == "(") {
        for (std::size_t at = next + 1; at < code_.partner(next); ++at) {
          const Span argument{at, code_.find(",", {at, code_.partner(next)})};
          add_site(Site::Kind::value, argument);
          at = argument.past;
        }
      }
      declare(declared, scope_end, value.past);
    }
  }

  void declare(const Declarator& declared, std::size_t scope_end, std::size_t from = 0) {
    body_.declarators.push_back(declared);
    body_.variables.push_back({std::string(code_.text(declared.name)),
                               type_of(code_, declared),
                               {std::max(from, declared.name + 1), scope_end}});
  }

  /// Sites cannot nest, so code that holds a lambda gives the lambda's sites and not its own.
  void add_site(Site::Kind kind, Span span, std::string_view variable = "") {
    bool is_plain = span.first < span.past;
    for (std::size_t at = span.first; at < span.past; ++at) {
      is_plain = is_plain && !code_.is(at, Token::Kind::directive);
      if (const std::size_t close = code_.partner(at);
          code_.text(at) == "{" && code_.has(";", {at, close})) {
        if (code_.text(at - 1) == ")") {
          parameters(code_.partner(at - 1), close);
        }
        at = statement({at, close + 1}) - 1;
        is_plain = false;
      }
    }
    if (is_plain) {
      body_.sites.push_back({kind, span, std::string(variable)});
    }
  }

  const Syntax& code_;
  FunctionBody& body_;
};

}  // namespace

FunctionBody::FunctionBody(const Syntax& code, Span head, Span body) {
  BodyReader reader(code, *this);
  reader.parameters(code.find("(", head), body.past);
  const std::size_t open = code.partner(body.past - 1);
  if (open >= body.first) {
    constants.push_back({body.first, open});  // A constructor's initialisers.
    reader.statement({open, body.past});
  }
}

std::vector<Variable> variables_in(const Syntax& code, Span declaration) {
  std::vector<Variable> found;
  if (is_declaring(code, declaration.first)) {
    for (const Declarator& declared : declarators_in(code, declaration)) {
      const bool is_function = code.text(declared.name + 1) == "(";
      found.push_back({std::string(code.text(declared.name)),
                       is_function ? Variable::function : type_of(code, declared),
                       {0, code.size()}});
    }
  }
  return found;
}

}  // namespace grader::repair
