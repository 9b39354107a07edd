#include "grader/checks/suite/import/course.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/checks/suite/source_edits.hpp"
#include "grader/checks/suite/sources.hpp"
#include "grader/intake/course_files.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::suites {
namespace {

CourseFile read_code_file(const fs::path& path) {
  CourseFile file{path, decode_text(read_file(path))};
  if (file.text.find('\0') != std::string::npos) {
    throw InputError(path, "not a text file");
  }
  return file;
}

bool is_frameworks_own(const fs::path& file) {
  return is_framework_copy(file.filename().string());
}

bool has_main(const CourseFile& file) {
  return std::ranges::any_of(outline(file.text), is_main);
}

/// Whether the file helps the tests. One that only includes a framework, as for FRIEND_TEST, does
/// not.
bool makes_assertions(const CourseFile& file) {
  return !has_tests(file.text) &&
         std::ranges::any_of(
             includes_in(file.text),
             [](const Include& each) { return framework_of_header(each.path) != nullptr; }) &&
         std::ranges::any_of(names_in(file.text), [](const std::string& name) {
           return name.starts_with("EXPECT_") || name.starts_with("ASSERT_") ||
                  name.starts_with("REQUIRE") || name.starts_with("MOCK_") ||
                  is_one_of(name, {"CHECK", "FAIL", "ADD_FAILURE", "RUN_ALL_TESTS",
                                   "CATCH_CONFIG_MAIN", "DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN"});
         });
}

/// Whether a file is part of a framework, or lies in a folder for tests.
bool is_for_testing(const fs::path& relative) {
  return framework_of_header(relative.string()) != nullptr || is_frameworks_own(relative) ||
         std::ranges::any_of(relative.parent_path(), [](const std::string& folder) {
           return is_one_of(folder, {"test", "tests", "googletest", "googlemock"});
         });
}

void add_once(CourseFiles& files, CourseFile file) {
  const auto [known, is_new] = files.try_emplace(file.path.filename(), file);
  if (!is_new && known->second.text != file.text) {
    throw InputError(file.path, fmt::format("{} has the same name; rename or remove one of them",
                                            known->second.path.string()));
  }
}

/// Of a file that holds both a solution and its tests, keeps the tests and includes the solution.
std::string tests_alone(const CourseFile& file) {
  const auto is_students = [&](const Item& item) {
    return item.kind != Item::Kind::directive && !is_test(item) &&
           !item.text_in(file.text).starts_with("using namespace");
  };
  return "#include \"" + file.path.filename().string() + "\"\n" + without(file.text, is_students);
}

class CourseSearch {
 public:
  CourseSearch(const ImportRequest& request, const CourseSearchOptions& search,
               const Compiler& compiler)
      : request_(request), search_(search), compiler_(compiler) {}

  Course run() {
    read_suites();
    read_given();
    read_reference();
    for (const CourseFiles& files : {course_.handed_in, course_.given}) {
      for (const auto& [name, file] : files) {
        follow(file, course_.given);
      }
    }
    for (CourseSuite& suite : course_.suites) {
      for (const auto& [name, file] : CourseFiles(suite.code)) {
        follow(file, suite.code);
      }
      choose_framework(suite);
    }
    if (course_.handed_in.empty()) {
      throw InputError(request_.reference, "this has no C++ file for students to hand in");
    }
    refuse_hidden_in_public();
    return std::move(course_);
  }

 private:
  /// A file without tests, such as a helper's source or a `main`, joins the suites that may see it.
  void read_suites() {
    std::vector<std::pair<CourseFile, bool>> helpers;
    for (const bool is_hidden : {false, true}) {
      for (const fs::path& path : is_hidden ? request_.hidden : request_.files) {
        if (!fs::is_regular_file(path) || !is_compiled_code(path)) {
          throw InputError(path, fs::exists(path) ? "import C++ suites apart from any other tests"
                                                  : "no such file");
        }
        if (is_suite(path)) {
          throw InputError(path, "this file is named twice");
        }
        CourseFile file = read_code_file(path);
        if (has_tests(file.text) && !is_header(path) && !is_frameworks_own(path)) {
          course_.suites.push_back({path.filename(), is_hidden, "", {{path.filename(), file}}});
        } else {
          helpers.emplace_back(std::move(file), is_hidden);
        }
      }
    }
    if (course_.suites.empty()) {
      throw InputError(helpers.front().first.path,
                       "found no TEST or TEST_CASE here; tests inside a comment do not count");
    }
    for (const auto& [file, is_hidden] : helpers) {
      for (CourseSuite& suite : course_.suites) {
        if (suite.is_hidden || !is_hidden) {
          add_once(suite.code, file);
        }
      }
    }
  }

  void read_given() {
    for (const fs::path& named : request_.given) {
      const fs::path beside = course_.suites.front().path().parent_path() / named;
      const fs::path path = fs::exists(named)                        ? named
                            : fs::exists(request_.reference / named) ? request_.reference / named
                                                                     : beside;
      if (!fs::exists(path)) {
        throw InputError(named, "no such file or folder for --given");
      }
      const bool is_folder = fs::is_directory(path);
      const fs::path root = fs::weakly_canonical(fs::absolute(path)).parent_path();
      for (const fs::path& file : is_folder ? intake::course_files_in(path) : std::vector{path}) {
        if (!is_compiled_code(file)) {
          course_.given_data[is_folder ? fs::relative(file, root) : file.filename()] = file;
        } else if (CourseFile code = read_code_file(file); !is_frameworks_own(file)) {
          if (has_tests(code.text)) {
            throw InputError(file, "this holds tests, so it cannot be --given; import it instead");
          }
          add_once(course_.given, std::move(code));
        }
      }
    }
    for (const fs::path& earlier : intake::course_files_in(request_.folder / "given")) {
      if (is_compiled_code(earlier) &&
          course_.given.try_emplace(earlier.filename(), read_code_file(earlier)).second) {
        stored_.insert(earlier.filename());
      }
    }
  }

  void read_reference() {
    std::vector<CourseFile> programs;
    std::vector<CourseFile> with_tests;
    for (const fs::path& path : intake::course_files_in(request_.reference)) {
      if (!is_compiled_code(path) || course_.given.contains(path.filename()) ||
          !is_solution(path) ||
          (search_.of_other_exercises.contains(path.filename()) &&
           !search_.listed.contains(path.filename()))) {
        continue;
      }
      CourseFile file = read_code_file(path);
      if (has_tests(file.text)) {
        with_tests.push_back(std::move(file));
      } else if (has_main(file) && !search_.listed.contains(path.filename())) {
        programs.push_back(std::move(file));
      } else {
        add_once(course_.handed_in, std::move(file));
      }
    }
    const bool has_only_programs = course_.handed_in.empty();
    for (CourseFile& file : programs) {
      if (is_needed(file) || (has_only_programs && file.path.stem() != "main")) {
        add_once(course_.handed_in, std::move(file));
      }
    }
    if (course_.handed_in.empty()) {
      split_from_solution(with_tests);
    }
  }

  /// Whether a file lies in the reference, and is neither a suite nor made for one.
  bool is_solution(const fs::path& path) const {
    const fs::path& starter = request_.starter;
    return is_within(path, request_.reference) &&
           !is_for_testing(fs::relative(path, request_.reference)) &&
           !is_within(path, request_.folder / "given") &&
           !is_within(path, request_.folder / "suites") &&
           (starter.empty() || !is_within(path, starter) ||
            is_within(request_.reference, starter)) &&
           !makes_assertions(read_code_file(path));
  }

  bool is_suite(const fs::path& path) const {
    return std::ranges::any_of(course_.suites, [&](const CourseSuite& suite) {
      return fs::equivalent(suite.path(), path);
    });
  }

  /// Whether a source that has a `main` also defines a function that a header or a suite names.
  bool is_needed(const CourseFile& program) const {
    std::set<std::string> used;
    std::vector<const CourseFiles*> users = {&course_.handed_in, &course_.given};
    for (const CourseSuite& suite : course_.suites) {
      users.push_back(&suite.code);
    }
    for (const CourseFiles* files : users) {
      for (const auto& [name, file] : *files) {
        std::ranges::move(words_of(file.text), std::inserter(used, used.end()));
      }
    }
    return std::ranges::any_of(outline(program.text), [&](const Item& item) {
      return (item.body || item.kind == Item::Kind::type) && !is_main(item) &&
             used.contains(item.name);
    });
  }

  /// Some courses hand out one file, with the code to mend above its tests.
  void split_from_solution(const std::vector<CourseFile>& solutions) {
    for (CourseSuite& suite : course_.suites) {
      const auto solution =
          std::ranges::find(solutions, fs::path(suite.name),
                            [](const CourseFile& each) { return each.path.filename(); });
      if (solution != solutions.end()) {
        add_once(course_.handed_in, *solution);
        CourseFile tests = std::move(suite.code.extract(suite.name).mapped());
        tests.text = tests_alone(tests);
        suite.name = tests.path.stem().string() + "_tests" + tests.path.extension().string();
        suite.code[suite.name] = std::move(tests);
      }
    }
  }

  /// Adds what `file` includes and nothing else has, with the sources of those headers. They go in
  /// `found`, unless they are part of the solution.
  void follow(const CourseFile& file, CourseFiles& found) {
    for (const Include& include : includes_in(file.text)) {
      const bool is_framework = framework_of_header(include.path) != nullptr;
      if ((is_known(include.file(), found) && !stored_.contains(include.file())) ||
          (is_framework && (&found == &course_.given || !is_framework_copy(include.file()))) ||
          (is_system_header(include.path, compiler_) &&
           (!include.is_quoted || !fs::exists(file.path.parent_path() / include.path)))) {
        continue;
      }
      // An #include that leads nowhere may be switched off. If not, the compiler says so.
      const fs::path path = locate(include, file.path);
      for (const fs::path& each : path.empty() ? std::vector<fs::path>() : with_source(path)) {
        const std::string name = each.filename();
        if (stored_.erase(name) > 0 &&
            fs::last_write_time(each) > fs::last_write_time(course_.given.at(name).path)) {
          follow(course_.given[name] = read_code_file(each), course_.given);
        } else if (is_known(name, found)) {
          continue;
        } else if (is_framework) {
          found[name] = read_code_file(each);
        } else if (is_solution(each) && !is_suite(each)) {
          follow(course_.handed_in[name] = read_code_file(each), course_.given);
        } else {
          follow(found[name] = read_code_file(each), found);
        }
      }
    }
  }

  bool is_known(const std::string& name, const CourseFiles& found) const {
    return found.contains(name) || course_.handed_in.contains(name) || course_.given.contains(name);
  }

  std::vector<fs::path> with_source(const fs::path& header) const {
    for (const fs::path& folder : {header.parent_path(), header.parent_path() / ".." / "src"}) {
      for (const char* extension : {".cpp", ".cc", ".cxx", ".c"}) {
        const fs::path source = folder / (header.stem().string() + extension);
        if (is_header(header) && fs::is_regular_file(source) &&
            is_frameworks_own(source) == is_frameworks_own(header) &&
            (is_frameworks_own(source) || !has_tests(read_code_file(source).text) ||
             (is_solution(source) && !is_suite(source)))) {
          return {header, source};
        }
      }
    }
    return {header};
  }

  /// Looks beside the including file, then in the -I folders, then anywhere near the suite.
  fs::path locate(const Include& include, const fs::path& from) const {
    const fs::path tests =
        fs::absolute(course_.suites.front().path()).lexically_normal().parent_path();
    std::vector<fs::path> folders = {from.parent_path()};
    folders.insert(folders.end(), search_.folders.begin(), search_.folders.end());
    folders.insert(folders.end(), {tests, request_.reference, "."});
    for (const fs::path& folder : folders) {
      if (fs::is_regular_file(folder / include.path)) {
        return (folder / include.path).lexically_normal();
      }
    }
    std::vector<fs::path> near;
    if (include.is_quoted || include.path.find('/') != std::string::npos) {
      constexpr int max_depth = 3;
      const bool is_subfolder =
          tests.filename().string().find("test") != std::string::npos || tests.filename() == "src";
      near = intake::course_files_in(is_subfolder ? tests.parent_path() : tests, max_depth);
      std::erase_if(
          near, [&](const fs::path& each) { return !each.string().ends_with("/" + include.path); });
    }
    if (std::ranges::any_of(near, [&](const fs::path& each) {
          return read_file(each) != read_file(near.front());
        })) {
      throw InputError(
          from, fmt::format("{} could be {} or {}; say which with --flag=-IFOLDER", include.path,
                            near.front().string(), near.back().string()));
    }
    return near.empty() ? fs::path() : fs::proximate(near.front());
  }

  void choose_framework(CourseSuite& suite) const {
    const Framework* first = nullptr;
    for (const CourseFiles* files :
         {&std::as_const(suite.code), &course_.given, &course_.handed_in}) {
      for (const auto& [name, file] : *files) {
        for (const Include& include :
             is_framework_copy(name) ? std::vector<Include>() : includes_in(file.text)) {
          const Framework* framework = framework_of_header(include.path);
          first =
              framework != nullptr && (first == nullptr || framework < first) ? framework : first;
        }
      }
      if (first != nullptr) {
        suite.framework = first->key;
        return;
      }
    }
    throw InputError(suite.path(),
                     "this includes none of GoogleTest, Catch2 and doctest, which are the "
                     "frameworks that can be imported");
  }

  void refuse_hidden_in_public() const {
    for (const CourseSuite& secret : course_.suites) {
      const auto has_it = [&](const CourseFiles& files) {
        return files.contains(secret.name) &&
               fs::equivalent(files.at(secret.name).path, secret.path());
      };
      const auto shows_it = [&](const CourseSuite& other) {
        return !other.is_hidden && has_it(other.code);
      };
      if (secret.is_hidden &&
          (has_it(course_.given) || std::ranges::any_of(course_.suites, shows_it))) {
        throw InputError(secret.path(),
                         "this cannot be hidden, since a file that students get includes it");
      }
    }
  }

  const ImportRequest& request_;
  const CourseSearchOptions& search_;
  const Compiler& compiler_;
  Course course_;
  std::set<std::string>
      stored_;  ///< Given files from an earlier import, which a newer one replaces.
};

}  // namespace

Course find_course_files(const ImportRequest& request, const CourseSearchOptions& search,
                         const Compiler& compiler) {
  return CourseSearch(request, search, compiler).run();
}

}  // namespace grader::suites
