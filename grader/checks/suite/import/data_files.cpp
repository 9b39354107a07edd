#include "grader/checks/suite/import/data_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "grader/checks/suite/frameworks.hpp"
#include "grader/intake/course_files.hpp"
#include "grader/util/errors.hpp"

namespace grader::suites {
namespace {

constexpr std::size_t max_data_files = 1000;
constexpr std::size_t max_path_bytes = 200;
constexpr std::size_t max_index_bytes = 4096;  ///< A file this small may name other files.

using Strings = std::set<std::string>;

void add_strings(std::string_view code, Strings& strings) {
  for (const Token& token : tokenize(code)) {
    if (directive_of(token).name == "define") {
      add_strings(token.text.substr(1), strings);
    } else if (token.kind == Token::Kind::literal && token.text.starts_with('"') &&
               token.text.size() > 2 && token.text.size() < max_path_bytes) {
      strings.emplace(token.text.substr(1, token.text.size() - 2));
    }
  }
}

Strings strings_in(std::initializer_list<const CourseFiles*> all) {
  Strings strings;
  for (const CourseFiles* files : all) {
    for (const auto& [name, file] : *files) {
      if (!is_framework_copy(name)) {
        add_strings(file.text, strings);
      }
    }
  }
  return strings;
}

class DataSearch {
 public:
  DataSearch(const fs::path& suite, const fs::path& reference, Strings strings, Strings secret)
      : suite_(fs::absolute(suite).lexically_normal()),
        strings_(std::move(strings)),
        secret_(std::move(secret)) {
    // Tests are run from their own folder, from the project's, or from a build folder beside them.
    roots_ = {suite_.parent_path(), suite_.parent_path().parent_path(), reference,
              fs::current_path()};
  }

  DataFiles run() {
    for (const std::string& text : strings_) {
      if (!add_file(text) && text.find('/') != std::string::npos) {
        add_those_starting(text);
      }
    }
    return std::move(found_);
  }

 private:
  bool add_file(const std::string& text) {
    const fs::path name = fs::path(text).lexically_normal();
    for (const fs::path& root : roots_) {
      const fs::path file = (root / name).lexically_normal();
      if (std::error_code invalid; name.is_relative() && fs::is_regular_file(file, invalid)) {
        if (!is_compiled_code(file) && found_.try_emplace(name, file).second) {
          add_named_by(file);
        }
        return true;
      }
    }
    return false;
  }

  void add_named_by(const fs::path& file) {
    if (found_.size() > max_data_files) {
      throw InputError(
          suite_, fmt::format("this names more than the limit of {} data files", max_data_files));
    }
    std::istringstream words(fs::file_size(file) <= max_index_bytes ? read_file(file) : "");
    for (std::string word; words >> word;) {
      if (word.find('.') != std::string::npos && word.size() < max_path_bytes) {
        add_file(word);
      }
    }
  }

  /// A test may add the rest of a path to "data/" or to "data/case".
  void add_those_starting(const std::string& start) {
    const fs::path folder = fs::path(start).parent_path();
    for (const fs::path& root : roots_) {
      std::error_code invalid;
      if (folder.is_absolute() || !fs::is_directory(root / folder, invalid)) {
        continue;
      }
      // The folder of the tests or of the project holds much else, so only named files are taken.
      const bool takes_all = !is_within(suite_, root / start);
      for (const fs::path& file : intake::course_files_in(root / folder, takes_all ? 4 : 0)) {
        const std::string name = folder / file.lexically_relative(root / folder);
        const auto is_named_in = [&](const Strings& strings) {
          return std::ranges::any_of(strings, [&](const std::string& text) {
            return fs::path(text).filename() == file.filename() || text == file.stem();
          });
        };
        if (name.starts_with(start) &&
            (is_named_in(strings_) || (takes_all && !is_named_in(secret_)))) {
          add_file(name);
        }
      }
      return;
    }
  }

  fs::path suite_;
  Strings strings_;
  Strings secret_;  ///< The strings of the hidden suites, if this one is public.
  std::vector<fs::path> roots_;
  DataFiles found_;
};

}  // namespace

void find_data_files(Course& course, const fs::path& reference, const CourseFiles& stored_hidden) {
  Strings secret = strings_in({&stored_hidden});
  for (const CourseSuite& suite : course.suites) {
    secret.merge(suite.is_hidden ? strings_in({&suite.code}) : Strings());
  }
  for (CourseSuite& suite : course.suites) {
    suite.data = DataSearch(suite.path(), reference,
                            strings_in({&suite.code, &course.handed_in, &course.given}),
                            suite.is_hidden ? Strings() : secret)
                     .run();
  }
}

}  // namespace grader::suites
