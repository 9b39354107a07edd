#include "grader/toolchain/prelude.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <future>
#include <set>

#include "grader/toolchain/outline.hpp"
#include "grader/toolchain/sanitizers.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/files.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader {
namespace {

std::string names_in(const std::string& preprocessed) {
  std::set<std::string> names;
  for (const Token& token : tokenize(preprocessed)) {
    if (token.kind == Token::Kind::word) {
      names.emplace(token.text);
    } else if (token.kind == Token::Kind::directive) {
      names.insert(parse_directive(token.text).subject);
    }
  }
  return join({names.begin(), names.end()}, "\n");
}

/// GCC does not notice a damaged precompiled header, so we must.
std::string checksum(const fs::path& folder) {
  auto files = list_folder(folder);
  std::erase(files, folder / "checksum");
  return sha256_of_files(files);
}

void precompile(const Compiler& compiler, const fs::path& folder,
                PrecompiledHeader::Extras extras) {
  const auto compile = [&](const std::vector<std::string>& arguments) {
    if (const auto finished = compiler.compile(folder, arguments); !finished.ending.succeeded()) {
      throw Fault(compiler.version() +
                  " cannot compile the harness, which needs GCC 12 or later: " +
                  abbreviate(printable(trim(finished.err)), 1000));
    }
  };
  std::string text = extras.whole_library ? "#include <bits/stdc++.h>\n" : "";
  text += extras.instances
              ? "#define GRADER_INSTANCE extern template\n#include <harness/instances.hpp>\n"
              : "#include <harness/standard.hpp>\n";
  write_file(folder / "standard.hpp", text);
  auto instances = std::async(std::launch::async, [&] {
    compile({"-xc++", "-E", "-dD", "-P", "standard.hpp", "-o", "names"});
    write_file(folder / "names", names_in(read_file(folder / "names")));
    if (extras.instances) {
      compile({"-xc++", "-c", resource("harness/instances.hpp"), "-o", "instances.o"});
    }
  });
  // What is declared without this flag can never be traced, while a build without it ignores it.
  std::vector<std::string> arguments = {"-finstrument-functions"};
  if (extras.sanitized) {
    arguments = sanitizer_flags(Language::cpp);
  }
  arguments.insert(arguments.end(), {"-xc++-header", "standard.hpp"});
  compile(arguments);
  instances.get();
  write_file(folder / "checksum", checksum(folder));
}

}  // namespace

PrecompiledHeader::PrecompiledHeader(const Compiler& compiler, const Cache& cache, Extras extras)
    : extras_(extras),
      folder_(cache.entry(
          fmt::format("header-{:d}{:d}{:d}-{}", extras.instances, extras.whole_library,
                      extras.sanitized, compiler.identity()),
          [](const fs::path& entry) { return read_file(entry / "checksum") == checksum(entry); },
          [&](const fs::path& entry) { precompile(compiler, entry, extras); })) {
  const std::string names = read_file(folder_ / "names");
  for (const auto name : lines_of(names)) {
    names_.emplace(name);
  }
}

fs::path PrecompiledHeader::header(Prelude prelude) const {
  return prelude == Prelude::precompiled ? folder_ / "standard.hpp" : "harness/call.hpp";
}

std::vector<fs::path> PrecompiledHeader::objects(Prelude prelude) const {
  if (prelude == Prelude::precompiled && extras_.instances) {
    return {folder_ / "instances.o"};
  }
  return {};
}

bool PrecompiledHeader::could_change(const SourceFile& file) const {
  const auto is_risky = [&](const Token& token) {
    if (token.kind != Token::Kind::directive) {
      return false;
    }
    const auto [name, subject] = parse_directive(token.text);
    if (name == "define" || name == "undef" || name == "ifdef" || name == "ifndef") {
      return names_.contains(subject) || subject.starts_with('_') || subject == "NDEBUG";
    }
    return name == "if" || name == "elif" || (name == "pragma" && subject != "once");
  };
  // Only a function can silently lose to another of its name. Other clashes are errors.
  const auto is_overload = [&](const Item& item) {
    return item.kind == Item::Kind::function && item.owner.empty() && names_.contains(item.name);
  };
  return std::ranges::any_of(tokenize(file.text), is_risky) ||
         std::ranges::any_of(outline(file.text), is_overload);
}

Prelude PrecompiledHeader::safe_prelude(const std::vector<SourceFile>& files) const {
  return std::ranges::any_of(files, [&](const SourceFile& file) { return could_change(file); })
             ? Prelude::bare
             : Prelude::precompiled;
}

bool starts_with_whole_library(const SourceFile& file) {
  for (const Token& token : tokenize(file.text)) {
    const Directive directive =
        token.kind == Token::Kind::directive ? parse_directive(token.text) : Directive{};
    if (directive.name != "include" || !directive.subject.starts_with('<')) {
      break;
    }
    if (directive.subject == "<bits/stdc++.h>") {
      return true;
    }
  }
  return false;
}

}  // namespace grader
