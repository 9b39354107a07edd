#include "grader/lang/cpp/build/prelude.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "grader/lang/cpp/build/instances.hpp"
#include "grader/lang/cpp/build/sanitizers.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

/// Each takes longer to read than the rest of a typical build takes. Costliest first.
constexpr std::array<std::string_view, 3> costly_libraries = {whole_library, "<random>", "<cmath>"};

void require_compiled(const sandbox::Finished& run, const Compiler& compiler) {
  if (!run.ending.succeeded()) {
    throw Fault(compiler.version() + " cannot compile the harness, which needs GCC 12 or later: " +
                abbreviate(printable(trim(run.err)), 1000));
  }
}

/// The instances come before the library, since a template cannot be specialised after its use.
std::string text_of(const PrecompiledHeader::Extras& extras) {
  return "#include <harness/standard.hpp>\n" +
         (extras.instances ? InstanceList::common().declarations : "") +
         (extras.library.empty() ? "" : "#include " + extras.library + "\n");
}

void precompile(const Compiler& compiler, const fs::path& folder,
                const PrecompiledHeader::Extras& extras) {
  // A build may omit flags that the header was compiled with, but cannot add any. In particular,
  // functions declared without -finstrument-functions can never be traced.
  std::vector<std::string> arguments = line_flags;
  arguments.emplace_back("-finstrument-functions");
  if (extras.sanitized) {
    arguments = sanitizer_flags();
  }
  arguments.insert(arguments.end(), {"-xc++-header", "standard.hpp"});
  write_file(folder / "standard.hpp", text_of(extras));
  const auto run = compiler.compile(folder, arguments);
  if (extras.instances && !exhaustion_of(run) && !errors_in(run, folder).empty()) {
    write_file(folder / "names", "");
    return;
  }
  require_compiled(run, compiler);
  std::set<std::string> names;
  const std::string directive = extras.library.empty() ? "" : "#include " + extras.library;
  for_each_header_token(compiler, folder, directive, [&](const Token& token) {
    if (token.kind == Token::Kind::word) {
      names.emplace(token.text);
    } else if (token.kind == Token::Kind::directive) {
      names.insert(directive_of(token).subject);
    }
  });
  write_file(folder / "names", join({names.begin(), names.end()}, "\n"));
}

/// Whether a file may add to the standard library. Precompiled instances would miss the additions.
bool extends_library(const std::vector<Token>& tokens) {
  for (std::size_t at = 0; at + 2 < tokens.size(); ++at) {
    const std::string_view next = tokens[at + 1].text;
    const std::string_view third = tokens[at + 2].text;
    if ((tokens[at].text == "namespace" && (next == "std" || next.starts_with("__")) &&
         (at == 0 || tokens[at - 1].text != "using")) ||
        (tokens[at].text == "template" && next == "<" && third == ">")) {
      return true;
    }
  }
  return false;
}

}  // namespace

PrecompiledHeader::PrecompiledHeader(const Compiler& compiler, const Cache& cache, Extras extras)
    : extras_(std::move(extras)),
      files_(cache.entry("header-" + sha256_of_all({compiler.identity(), text_of(extras_),
                                                    extras_.sanitized ? "sanitized" : ""}),
                         [&](const fs::path& folder) { precompile(compiler, folder, extras_); })) {
  const std::string names = read_file(*files_ / "names");
  for (const auto name : lines_of(names)) {
    names_.emplace(name);
  }
}

bool PrecompiledHeader::could_change(const SourceFile& file) const {
  // A file that starts by including the whole library would have all of these names anyway.
  const bool brings_names = extras_.library != whole_library;
  const auto is_risky = [&](const Token& token) {
    const auto [name, subject] = directive_of(token);
    if (name == "define" || name == "undef" || name == "ifdef" || name == "ifndef") {
      return subject.starts_with('_') || subject == "NDEBUG" ||
             (brings_names && names_.contains(subject));
    }
    return name == "if" || name == "elif" || (name == "pragma" && subject != "once");
  };
  const auto tokens = tokenize(file.text);
  return std::ranges::any_of(tokens, is_risky) || extends_library(tokens) || could_overload(file);
}

bool PrecompiledHeader::could_overload(const SourceFile& file) const {
  // Only a function can be silently replaced by an overload. Other name clashes are errors.
  return extras_.library != whole_library &&
         std::ranges::any_of(outline(file.text), [&](const Item& item) {
           return item.kind == Item::Kind::function && item.owner.empty() &&
                  names_.contains(item.name);
         });
}

void for_each_header_token(const Compiler& compiler, const fs::path& scratch,
                           const std::string& directive,
                           const std::function<void(const Token&)>& visit) {
  write_file(scratch / "headers.hpp", text_of({}) + directive + "\n");
  require_compiled(
      compiler.compile(scratch, {"-xc++", "-E", "-dD", "-P", "headers.hpp", "-o", "names"}),
      compiler);
  // A line at a time, since holding all of the library's tokens would take 100 MB.
  const std::string preprocessed = read_file(scratch / "names");
  for (const std::string_view line : lines_of(preprocessed)) {
    std::ranges::for_each(tokenize(line), visit);
  }
}

std::string costly_library(const SourceFile& file) {
  const auto* costliest = costly_libraries.end();
  for (const Token& token : tokenize(file.text)) {
    const Directive directive = directive_of(token);
    if (directive.name != "include" || !directive.subject.starts_with('<')) {
      break;
    }
    costliest = std::find(costly_libraries.begin(), costliest, directive.subject);
  }
  return std::string(costliest == costly_libraries.end() ? "" : *costliest);
}

}  // namespace grader
