#include "grader/checks/suite/framework_build.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/cache/stamps.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader::suites {
namespace {

const std::string framework_header = "framework.hpp";

Macros read_macros(std::string_view listing) {
  Macros macros;
  for (const auto line : lines_of(listing)) {
    const std::string name = parse_directive(line).subject;
    macros.definitions[name] = line;
    if (name.starts_with('_')) {
      continue;
    }
    const std::string_view rest = line.substr(line.find(name) + name.size());
    const std::size_t body = rest.starts_with('(') ? rest.find(')') : 0;
    const auto parameters = words_of(rest.substr(0, body));
    for (const Token& token : tokenize(rest.substr(body))) {
      if (token.kind == Token::Kind::word && !token.text.starts_with('_') &&
          std::ranges::count(parameters, token.text) == 0 &&
          std::ranges::any_of(token.text, [](char each) { return each >= 'a' && each <= 'z'; })) {
        macros.words.emplace(token.text);
      }
    }
  }
  return macros;
}

}  // namespace

std::vector<std::string> compile_flags(const SuiteSettings& settings, Sanitizers sanitizers) {
  std::vector<std::string> flags = {
      "-std=gnu++17", "-O0", "-D_GLIBCXX_ASSERTIONS", "-ftemplate-backtrace-limit=0",
      "-fmax-errors=200",
      "--param=ggc-min-heapsize=524288",  // Collecting garbage takes a sixth of a short compile.
      // The signal handlers of older copies of these frameworks do not compile with glibc 2.34.
      "-DCATCH_CONFIG_NO_POSIX_SIGNALS", "-DDOCTEST_CONFIG_NO_POSIX_SIGNALS"};
  flags.insert(flags.end(), line_flags.begin(), line_flags.end());
  flags.insert(flags.end(), settings.flags.begin(), settings.flags.end());
  flags.emplace_back("-w");
  if (sanitizers == Sanitizers::on) {
    flags.insert(flags.end(), {"-fsanitize=address", "-fstack-clash-protection",
                               "--param=asan-instrumentation-with-call-threshold=0"});
  }
  return flags;
}

bool names_standard(const SuiteSettings& settings) {
  return std::ranges::any_of(settings.flags,
                             [](const std::string& flag) { return flag.starts_with("-std="); });
}

FrameworkBuild::FrameworkBuild(const Suite& suite, const SuiteSettings& settings,
                               const Toolchain& toolchain)
    : framework_(*framework_with_key(suite.framework)), settings_(settings), toolchain_(toolchain) {
  std::vector<std::string> facts = {toolchain.compiler().identity(), framework_.key,
                                    sha256_of_all(settings.flags)};
  for (const auto& [name, path] : suite.code) {
    if (is_framework_copy(name.string())) {
      facts.push_back(copy_.emplace_back(SourceFile{name, read_file(path)}).text);
      include_ = is_header(name) ? '"' + name.string() + '"' : include_;
    }
  }
  if (include_.empty()) {
    find_installed();
  }
  facts.push_back(include_);
  std::ranges::transform(objects_, std::back_inserter(facts), stamp);
  identity_ = sha256_of_all(facts);

  runner_ = toolchain.cache().entry("framework-" + identity_,
                                    [&](const fs::path& entry) { make_runner(entry); });
  objects_.insert(objects_.begin(), *runner_ / "runner.o");
  macros_ = read_macros(read_file(*runner_ / "macros.txt"));
}

void FrameworkBuild::find_installed() {
  const Compiler& compiler = toolchain_.compiler();
  for (const Framework::Version& version : framework_.versions) {
    const auto folder = std::ranges::find_if(compiler.readable(), [&](const fs::path& each) {
      return fs::exists(each / version.header);
    });
    if (folder == compiler.readable().end()) {
      continue;
    }
    objects_.clear();
    for (const std::string& library : version.libraries) {
      // A library that was installed from source lies beside its headers, where g++ does not look.
      const std::string file = "lib" + library + ".a";
      for (const fs::path& path :
           {folder->parent_path() / "lib" / file, folder->parent_path() / "lib64" / file,
            compiler.find_library(file)}) {
        if (fs::is_regular_file(path)) {
          objects_.push_back(path);
          break;
        }
      }
    }
    if (objects_.size() == version.libraries.size()) {
      include_ = "<" + version.header + ">";
      version_ = version;
      search_flags_ = {"-idirafter", *folder};
      return;
    }
  }
  throw Fault(fmt::format("{} is not installed for {} (on Debian: apt install {})", framework_.name,
                          compiler.driver().string(), framework_.package));
}

std::string FrameworkBuild::remark() const {
  return version_.substitute.empty()
             ? ""
             : fmt::format(
                   "The suite is for another version of {}, but only {} is installed, so "
                   "that one is used.\n",
                   framework_.name, version_.substitute);
}

void FrameworkBuild::compile(const fs::path& folder, Sanitizers sanitizers,
                             const std::vector<std::string>& arguments) const {
  write_files(folder, copy_);
  write_file(
      folder / framework_header,
      fmt::format("#include <cassert>\n#include <cerrno>\n#include {}\n{}#include \"{}\"\n",
                  include_, version_.adapter, resource("harness/suite/set_aside.hpp").string()));
  std::vector<std::string> all = compile_flags(settings_, sanitizers);
  all.insert(all.end(), search_flags_.begin(), search_flags_.end());
  all.insert(all.end(), arguments.begin(), arguments.end());
  const Compiler& compiler = toolchain_.compiler();
  const auto run = compiler.compile_whole(folder, all, {}, suite_compile_time);
  if (const auto exhaustion = exhaustion_of(run)) {
    throw Fault(fmt::format("{} could not be built: {}", framework_.name, *exhaustion));
  }
  if (const auto errors = errors_in(run, folder); !errors.empty()) {
    compiler.require_working(folder);
    throw InputError(
        fmt::format("{} does not compile with {}{}: {}", include_, compiler.version(),
                    settings_.flags.empty() ? "" : " and the flags " + join(settings_.flags, " "),
                    errors.front().message));
  }
}

void FrameworkBuild::make_runner(const fs::path& entry) const {
  const fs::path harness = resource("harness/suite");
  std::string text = fmt::format("#define GRADER_FRAMEWORK {}\n{}", include_,
                                 framework_.key == "gmock" ? "#define GRADER_GMOCK\n" : "");
  for (const SourceFile& file : copy_) {
    if (!is_header(file.name)) {
      text += "#define CATCH_AMALGAMATED_CUSTOM_MAIN\n#include \"" + file.name + "\"\n";
    }
  }
  for (const fs::path& file : {harness / framework_.runner, harness / "runner.cpp"}) {
    text += "#include \"" + file.string() + "\"\n";
  }
  write_file(entry / "runner.cpp", text);
  compile(entry, Sanitizers::off, {"-g0", "-iquote", ".", "-c", "runner.cpp"});
  compile(entry, Sanitizers::off, {"-dM", "-E", "-xc++", framework_header, "-o", "macros.txt"});
}

fs::path FrameworkBuild::header(Sanitizers sanitizers) const {
  const auto precompile = [&](const fs::path& entry) {
    compile(entry, sanitizers, {"-xc++-header", framework_header, "-o", framework_header + ".gch"});
  };
  const std::string key =
      "prelude-" + identity_ + (sanitizers == Sanitizers::on ? "-sanitized" : "");
  return *headers_.get(sanitizers, [&] { return toolchain_.cache().entry(key, precompile); }) /
         framework_header;
}

}  // namespace grader::suites
