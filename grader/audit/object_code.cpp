#include "grader/audit/object_code.hpp"

#include <algorithm>
#include <set>

#include "grader/assignment/whole_program.hpp"
#include "grader/toolchain/binding.hpp"
#include "grader/toolchain/compiler.hpp"
#include "grader/toolchain/layout.hpp"
#include "grader/toolchain/outline.hpp"
#include "grader/util/hash.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

const std::string object_file = ".audit.o";

/// Whether the compiler writes a definition's code even where nothing calls it.
bool is_always_emitted(const Item& item, std::string_view source) {
  const auto head = source.substr(item.begin_offset, item.end_offset - item.begin_offset);
  return std::ranges::none_of(tokenize(head.substr(0, head.find('{'))), [](const Token& token) {
    return is_one_of(token.text,
                     {"template", "inline", "static", "auto", "constexpr", "consteval"});
  });
}

/// A class or a template leaves no code of its own, so that all its mutants would look alike. Then
/// the calls of the binding must be compiled too, which takes much longer.
bool needs_binding(const submitted::Source& source, const Exercise& exercise) {
  std::set<std::string> emitted;
  for (const SourceFile& file : source.files) {
    const Layout layout(file.text);
    for (std::size_t at = 0; at < layout.size(); ++at) {
      if (layout.text(at) == "namespace" && layout.text(at - 1) != "using") {
        return true;
      }
    }
    for (const Item& item : outline(file.text)) {
      if (exercise.declares(item.name)) {
        if (!is_always_emitted(item, file.text)) {
          return true;
        }
        emitted.insert(item.body && item.owner.empty() ? item.name : "");
      }
    }
  }
  return std::ranges::any_of(exercise.interface, [&](const Declaration& declared) {
    return !declared.owner.empty() || !emitted.contains(declared.name);
  });
}

/// What is compiled, and with which arguments.
struct Unit {
  std::vector<SourceFile> files;
  std::vector<std::string> arguments = {"-O2", "-g0", "-c", "-o", object_file};

  void add(const std::vector<std::string>& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
  }
};

Unit unit_of(const submitted::Source& source, const Exercise& exercise,
             const Assignment& assignment, bool with_binding) {
  Unit unit{source.files};
  unit.files.insert(unit.files.end(), assignment.given.begin(), assignment.given.end());
  std::string main = source.files.front().name;
  if (const auto& program = exercise.program) {
    unit.add({source.language == Language::c ? "-std=gnu17" : "-std=c++20", "-idirafter", "."});
    if (program->flags.contains(source.language)) {
      unit.add(program->flags.at(source.language));
    }
  } else if (with_binding) {
    const Draft draft(source.files);
    main = ".binding.cpp";
    unit.files.push_back({main, Binding(exercise, assignment.given, {}, draft).text(true)});
    unit.add({"-include", "harness/call.hpp"});
  }
  unit.add({source.language == Language::c ? "-xc" : "-xc++", "./" + main});
  return unit;
}

}  // namespace

struct ObjectCode::CompilerSetup {
  explicit CompilerSetup(const Judge::Options& options) : sandbox({.landlock = options.landlock}) {}

  sandbox::Sandbox sandbox;
  Compiler compiler{sandbox};
  TempDir scratch;
  sandbox::TempDirCleaner cleaner{scratch.path()};
};

ObjectCode::ObjectCode(const Assignment& assignment, const Solution& reference,
                       Judge::Options options)
    : assignment_(assignment), reference_(reference), options_(std::move(options)) {
  for (const Exercise& exercise : assignment.exercises) {
    originals_[exercise.name];
  }
}

ObjectCode::~ObjectCode() = default;

std::string ObjectCode::hash_of(const submitted::Source& source, const Exercise& exercise,
                                bool with_binding) {
  std::call_once(setup_once_, [&] { setup_ = std::make_unique<CompilerSetup>(options_); });
  const Compiler& compiler = setup_->compiler;
  const Unit unit = unit_of(source, exercise, assignment_, with_binding);
  const TempDir folder(setup_->scratch.path());
  for (const auto& [name, text] : unit.files) {
    write_file(folder / name, text);
  }
  const auto run = exercise.program ? compiler.compile_whole(folder.path(), unit.arguments, {})
                                    : compiler.compile(folder.path(), unit.arguments);
  const bool failed = exhaustion_of(run) || !errors_in(run, folder.path()).empty();
  return failed ? "" : sha256_of_files({folder / object_file});
}

bool ObjectCode::is_the_same(const Solution& mutant, const Exercise& exercise) {
  // Files that are laid over a program may call its templates, and are not compiled here.
  if (exercise.program && !exercise.program->included.empty()) {
    return false;
  }
  Original& original = originals_.at(exercise.name);
  std::call_once(original.once, [&] {
    const submitted::Source& source = *reference_.find(exercise.name);
    original.needs_binding = !exercise.program && needs_binding(source, exercise);
    original.hash = hash_of(source, exercise, original.needs_binding);
  });
  return !original.hash.empty() &&
         original.hash == hash_of(*mutant.find(exercise.name), exercise, original.needs_binding);
}

}  // namespace grader::audit
