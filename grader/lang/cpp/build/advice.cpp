#include "grader/lang/cpp/build/advice.hpp"

#include <algorithm>
#include <array>

#include "grader/lang/cpp/build/braces.hpp"
#include "grader/lang/cpp/build/phrase.hpp"
#include "grader/lang/cpp/build/quotation.hpp"
#include "grader/syntax/cpp/layout.hpp"
#include "grader/util/text.hpp"

namespace grader {
namespace {

/// The errors that can be identified from GCC's message alone. The first match is used.
constexpr auto plain_errors = std::to_array<std::pair<std::string_view, std::string_view>>({
    {unclosed_brace, "unclosed_brace"},
    {unopened_brace, "unopened_brace"},
    {"the file ends in the middle", "unfinished"},
    {"missing terminating \" character", "unclosed_string"},
    {"expected ')' before", "unclosed_parenthesis"},
    {"passing 'const std::map<{}discards qualifiers", "const_map"},
    {"passing 'const {type}' as 'this' argument discards", "const_object"},
    {"binding reference of type{}discards qualifiers", "const_argument"},
    {"in read-only object", "const_method"},
    {"ment of read-only", "const"},
    {"too few arguments to function '{function}'", "few_arguments"},
    {"too many arguments to function '{function}'", "many_arguments"},
    {"no matching function for call to '{call}'", "no_match"},
    {"no match for 'operator{operator}'{}(operand types are '{left}' and '{right}'", "operator"},
    {"could not convert '{}' from '{from}' to '{to}'", "conversion"},
    {"cannot convert '{from}' to '{to}'", "conversion"},
    {"invalid conversion from '{from}' to '{to}'", "conversion"},
    {"conversion from '{from}' to non-scalar type '{to}'", "conversion"},
    {"has no member named '{name}'; did you mean '{suggestion}'", "member_misspelt"},
    {"'{type}' has no member named '{name}'", "member"},
    {"redefinition of '{name}'", "twice"},
    {"redeclaration of '{name}'", "twice"},
});

/// Headers and their names. A name that ends in `(` or `<` matches only before that token.
constexpr auto library_headers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"algorithm",
     "sort( stable_sort( reverse( find( find_if( count( count_if( min( max( min_element( "
     "max_element( swap( shuffle( rotate( unique( lower_bound( upper_bound( binary_search("},
    {"array", "array<"},
    {"cmath", "sqrt( pow( floor( ceil( round( fabs( hypot( exp( log( sin( cos("},
    {"deque", "deque<"},
    {"fstream", "ifstream ofstream"},
    {"functional", "function<"},
    {"iomanip", "setw( setprecision( setfill("},
    {"iostream", "cin cout cerr endl ostream istream"},
    {"limits", "numeric_limits<"},
    {"list", "list<"},
    {"map", "map< multimap<"},
    {"memory", "unique_ptr< shared_ptr< make_unique< make_shared<"},
    {"numeric", "accumulate( iota( gcd( lcm("},
    {"optional", "optional< nullopt"},
    {"queue", "queue< priority_queue<"},
    {"random", "mt19937 random_device uniform_int_distribution"},
    {"set", "set< multiset<"},
    {"sstream", "stringstream istringstream ostringstream"},
    {"stack", "stack<"},
    {"stdexcept", "runtime_error logic_error invalid_argument out_of_range domain_error"},
    {"string", "string to_string( stoi( stod( getline("},
    {"tuple", "tuple< make_tuple( tie("},
    {"unordered_map", "unordered_map<"},
    {"unordered_set", "unordered_set<"},
    {"utility", "pair< make_pair("},
    {"vector", "vector<"},
});

/// The header for a name in `std` that beginners use. `next` is the token after it: `count(` is the
/// library's, while `count +` is an undeclared variable. GCC's own hints cover few of these names,
/// and for `string` it suggests `stdin`.
std::optional<std::string_view> header_of(std::string_view name, std::string_view next) {
  const std::string use = std::string(name).append(next);
  for (const auto& [header, names] : library_headers) {
    for (const auto known : split(names, ' ')) {
      if (known == name || known == use) {
        return header;
      }
    }
  }
  return std::nullopt;
}

bool is_library_name(std::string_view name) {
  return header_of(name, "(") || header_of(name, "<");
}

/// Python's names, and what C++ has in their place. GCC would suggest some name that looks alike.
constexpr auto python_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"len(", ".size()"},
    {"print(", "std::cout <<"},
    {"elif(", "else if"},
    {"self.", "this->"},
    {"str(", "std::to_string()"},
    {"True", "true"},
    {"False", "false"},
});

/// What courses on Windows teach, and no other system has.
bool is_of_windows(std::string_view name) {
  return is_one_of(name, {"conio.h", "windows.h", "Windows.h", "dos.h", "stdafx.h", "getch",
                          "_getch", "getche", "_getche", "kbhit", "_kbhit", "clrscr", "gotoxy",
                          "textcolor", "Sleep", "SetConsoleCP", "SetConsoleOutputCP"});
}

/// Identifies a compiler error, looking at the source where GCC's message is not enough.
class Adviser : Layout {
 public:
  Adviser(const Diagnostic& error, const SourceFile& file)
      : Layout(file.text), error_(error), file_(file), place_{error.line, error.column} {
    while (at_ < size() && token(at_).start < place_) {
      ++at_;
    }
  }

  Message advice() const {
    if (const auto blanks = said({"undefined reference to '{name}'"})) {
      return message(is_of_windows(blanks->at("name")) ? "windows" : "undefined", *blanks);
    }
    if (error_.column == 0) {
      return message("line");
    }
    for (const auto kind :
         {&Adviser::semicolon, &Adviser::assignment, &Adviser::unknown_name,
          &Adviser::unknown_parameter_type, &Adviser::unknown_header, &Adviser::nesting}) {
      if (auto found = (this->*kind)()) {
        return *std::move(found);
      }
    }
    for (const auto& [phrase, kind] : plain_errors) {
      if (const auto blanks = said({phrase})) {
        return message(kind, *blanks);
      }
    }
    return message("other");
  }

  /// Whether the error is about a name that the declaration with the error `cause` would have
  /// given.
  bool follows_from(const Diagnostic& cause) const {
    const Position there{cause.line, cause.column};
    const std::string name = cause.file == error_.file && there < place_ ? unknown_word() : "";
    if (name.empty()) {
      return false;
    }
    return std::ranges::any_of(outline(file_.text), [&](const Item& item) {
      if (item.body || item.kind == Item::Kind::directive || there < item.start ||
          item.end < there) {
        return false;
      }
      const auto words = words_of(item.text_in(file_.text));
      const bool opens_std = words.size() > 2 && words[0] == "using" && words[1] == "namespace";
      return item.name == name || (opens_std && is_library_name(name)) ||
             (!words.empty() && is_one_of(words[0], {"using", "typedef"}) &&
              std::ranges::count(words, name) > 0);
    });
  }

  std::optional<Message> nested(std::string_view function) const {
    for (const Item& item : outline(file_.text)) {
      for (std::size_t at = item.body ? index_at(item.body->offset) : size();
           at < size() && token(at).offset < item.end_offset; ++at) {
        const bool follows_type = is_word(at - 1) || is_one_of(text(at - 1), {">", "&", "*"});
        if (!is_word(at) || is_keyword(text(at)) || !follows_type || text(at + 1) != "(") {
          continue;
        }
        const std::size_t brace = past_brackets(at + 1, ")");
        if (text(brace) == "{" && (function.empty() ? brace == at_ : text(at) == function)) {
          Blanks blanks = quote(file_, token(at).start);
          blanks.insert({{"name", std::string(text(at))},
                         {"outer", item.name},
                         {"error", std::string(nesting_error)}});
          return Message{"compile.nested", std::move(blanks)};
        }
      }
    }
    return std::nullopt;
  }

 private:
  static constexpr std::string_view nesting_error = "a function-definition is not allowed here";

  bool is_cpp() const { return !file_.name.ends_with(".c"); }

  std::optional<Message> nesting() const {
    return said({nesting_error}) ? nested("") : std::nullopt;
  }

  std::optional<Blanks> unknown_name_in_error() const {
    return said({"'{name}' was not declared in this scope", "'{name}' does not name a type",
                 "'{name}' has not been declared", "'{name}' is not a member of 'std'",
                 "'{name}' in namespace 'std' does not name", "'{name}' undeclared"});
  }

  /// GCC reads `void f(vector<int> v)` as a variable if it does not know the parameter's type.
  std::optional<std::size_t> unknown_parameter() const {
    const std::size_t type = text(at_ + 2) == "std" ? at_ + 4 : at_ + 2;
    return said({"variable or field '{}' declared void"}) && text(at_ + 1) == "(" && is_word(type)
               ? std::optional(type)
               : std::nullopt;
  }

  /// The name that the compiler did not know. Empty if the error is of another kind.
  std::string unknown_word() const {
    const auto blanks = unknown_name_in_error();
    return blanks ? blanks->at("name") : std::string(text(unknown_parameter().value_or(size())));
  }

  std::optional<Blanks> said(std::initializer_list<std::string_view> phrases) const {
    for (const auto phrase : phrases) {
      if (auto blanks = find_phrase(error_.message, phrase)) {
        return blanks;
      }
    }
    return std::nullopt;
  }

  Message message(std::string_view kind, Blanks blanks = {},
                  std::optional<Position> place = std::nullopt) const {
    blanks.merge(quote(file_, place.value_or(place_)));
    blanks.emplace("error", error_.message);
    return {"compile." + std::string(kind), std::move(blanks)};
  }

  /// Reports a missing semicolon only at a line's end. Elsewhere an operator may be missing.
  std::optional<Message> semicolon() const {
    const bool ends_line = at_ == size() || token(at_).starts_line || text(at_) == "}";
    if (said({"expected ';' at end of member declaration"}) && at_ < size()) {
      return message("semicolon", {}, token(at_).end);  // Here GCC points at the member's name.
    }
    if (at_ > 0 && ends_line &&
        said({"expected ';'", "expected ',' or ';'", "expected initializer before"})) {
      return message("semicolon", {}, token(at_ - 1).end);
    }
    return std::nullopt;
  }

  std::optional<Message> assignment() const {
    if (!said({"lvalue required as left operand of assignment", "assignment of ", "' to 'bool'",
               "no match for 'operator='", "discards qualifiers"})) {
      return std::nullopt;
    }
    for (std::size_t at = 0; at < size() && token(at).start <= place_; ++at) {
      if (token(at).start.line != place_.line || !is_one_of(text(at), {"if", "while"})) {
        continue;
      }
      const std::size_t end = past_brackets(at + 1, ")");
      for (std::size_t inside = at + 2; at_ < end && inside < end; ++inside) {
        if (text(inside) == "=" && text(inside + 1) != "=" &&
            !is_one_of(text(inside - 1), {"=", "!", "<", ">", "+", "-", "*", "/", "%"})) {
          return message("assignment", {}, token(inside).start);
        }
      }
    }
    return std::nullopt;
  }

  std::optional<Message> unknown_name() const {
    auto blanks = unknown_name_in_error();
    if (!blanks) {
      return std::nullopt;
    }
    const std::string name = blanks->at("name");
    for (const Item& item : outline(file_.text)) {
      if (item.name == name && item.owner.empty() && item.start > place_) {
        blanks->emplace("line", std::to_string(item.start.line));
        return message("defined_later", *blanks);
      }
    }
    if (is_of_windows(name)) {
      return message("windows", *blanks);
    }
    // In a template, GCC points at the parenthesis of a call.
    const std::size_t use = text(at_) == "std" ? at_ + 2 : text(at_) == "(" ? at_ - 1 : at_;
    const Position place = text(use) == name ? token(use).start : place_;
    if (auto found = text(use) == name ? library_name(use) : std::nullopt) {
      return found;
    }
    for (const auto& [python, instead] : python_names) {
      if (is_cpp() && (python == name || python == name + std::string(text(use + 1)))) {
        return message("python", {{"name", name}, {"instead", std::string(instead)}}, place);
      }
    }
    if (const auto suggestion = said({"did you mean '{suggestion}'"})) {
      blanks->insert(suggestion->begin(), suggestion->end());
      return message("misspelt", *blanks, place);
    }
    return message(said({"does not name a"}) ? "unknown_type" : "undeclared", *blanks, place);
  }

  std::optional<Message> unknown_parameter_type() const {
    const auto type = unknown_parameter();
    if (!type) {
      return std::nullopt;
    }
    return library_name(*type).value_or(
        message("unknown_type", {{"name", std::string(text(*type))}}, token(*type).start));
  }

  std::optional<Message> library_name(std::size_t at) const {
    const auto header = header_of(text(at), text(at + 1));
    if (!header || !is_cpp()) {
      return std::nullopt;
    }
    const bool is_in_reach = text(at - 1) == "::" || uses_namespace_std();
    return message(is_in_reach ? "include" : "std",
                   {{"name", std::string(text(at))}, {"header", std::string(*header)}},
                   token(at).start);
  }

  bool uses_namespace_std() const {
    for (std::size_t at = 0; at < at_; ++at) {
      if (text(at) == "using" && text(at + 1) == "namespace" && text(at + 2) == "std") {
        return true;
      }
    }
    return false;
  }

  std::optional<Message> unknown_header() const {
    const std::size_t end = error_.message.find(": No such file or directory");
    if (end == std::string::npos) {
      return std::nullopt;
    }
    const std::string header = error_.message.substr(0, end);
    return is_of_windows(header) ? message("windows", {{"name", header}})
                                 : message("header", {{"header", header}});
  }

  const Diagnostic& error_;
  const SourceFile& file_;
  Position place_;
  std::size_t at_ = 0;  ///< The first token at or after `place_`.
};

}  // namespace

Message advise(const Diagnostic& error, const std::vector<SourceFile>& files,
               const std::vector<Diagnostic>& other_errors) {
  const SourceFile* file = find_file(files, error.file);
  if (file == nullptr || error.line == 0) {
    return {"compile_error.file", {{"place", error.file}, {"error", error.message}}};
  }
  const Adviser adviser(error, *file);
  for (const Diagnostic& cause : other_errors) {
    if (adviser.follows_from(cause)) {
      return advise(cause, files, other_errors);
    }
  }
  return adviser.advice();
}

std::optional<Message> advise_on_nesting(const std::string& function,
                                         const std::vector<SourceFile>& files) {
  const Diagnostic no_error;
  for (const SourceFile& file : files) {
    if (auto message = Adviser(no_error, file).nested(function)) {
      return message;
    }
  }
  return std::nullopt;
}

}  // namespace grader
