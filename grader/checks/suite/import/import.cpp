#include "grader/checks/suite/import/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/checks/suite/import/data_files.hpp"
#include "grader/checks/suite/import/flags.hpp"
#include "grader/checks/suite/import/steps.hpp"
#include "grader/checks/suite/import/stored_assignment.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::suites {
namespace {

using Json = nlohmann::ordered_json;

/// The list's object whose `key` is `name`. It is added if there is none.
Json& entry_in(Json& list, const char* key, const std::string& name) {
  const auto found = std::find_if(list.begin(), list.end(),
                                  [&](const Json& each) { return each.at(key) == name; });
  return found != list.end() ? *found : list.emplace_back(Json{{key, name}});
}

std::string listed_names(const auto& files) {
  std::vector<std::string> names;
  names.reserve(files.size());
  for (const auto& [name, file] : files) {
    names.emplace_back(name);
  }
  return join(names, ", ");
}

class SuiteImport {
 public:
  SuiteImport(ImportRequest request, fs::path draft, const RunOptions& options)
      : request_(std::move(request)),
        draft_(std::move(draft)),
        stored_(request_),
        tools_(assignment_, options) {}

  std::string run() {
    const Flags flags = parse_flags(request_.flags, request_.reference);
    course_ = find_course_files(request_,
                                {flags.folders, stored_.files_of(true), stored_.files_of(false)},
                                tools_.get<Toolchain>().compiler());
    find_data_files(course_, request_.reference, stored_.hidden_code());
    add_given();
    add_exercise(flags.kept);
    std::vector<std::pair<std::string, Suite>> suites;
    for (const CourseSuite& from : course_.suites) {
      const std::string stem = stored_.stem_for(from);
      settle_standard(
          suites.emplace_back(stem, copy_files(from, fs::path("suites") / stem)).second);
    }
    for (std::size_t index = 0; index < suites.size(); ++index) {
      add_suite(course_.suites[index], suites[index].first, suites[index].second);
    }
    if (json_.at("parts").empty()) {
      throw InputError(course_.suites.front().path(), "every test here is skipped or disabled");
    }
    std::ranges::for_each(request_.points, [&](const std::string& text) { set_points(text); });
    if (request_.points.empty() && assignment_.parts.empty()) {
      summary_ += "Each part is worth 1 point; --points PART=N changes that.\n";
    }
    write_file(draft_ / "assignment.json", json_text(json_));
    return summary_;
  }

 private:
  /// Adds the given files to the draft, and to the assignment that the suites are tried in.
  void add_given() {
    const auto add = [&](const fs::path& name, const std::string& bytes) {
      write_file(draft_ / "given" / name, bytes);
      std::erase_if(assignment_.given, [&](const SourceFile& old) { return old.name == name; });
      std::erase_if(assignment_.given_files,
                    [&](const GivenFile& old) { return old.name == name; });
      if (is_header(name)) {
        assignment_.given.push_back({name, bytes});
      } else {
        assignment_.given_files.push_back({name, draft_ / "given" / name});
      }
    };
    for (const auto& [name, file] : course_.given) {
      add(name, file.text);
    }
    for (const auto& [name, path] : course_.given_data) {
      add(name, read_file(path));
    }
  }

  std::string exercise_name() const {
    if (!request_.module.empty()) {
      return request_.module;
    }
    for (const Exercise& earlier : assignment_.exercises) {
      if (stored_.is_updated(earlier)) {
        return earlier.name;
      }
    }
    const fs::path stem = fs::path(course_.handed_in.begin()->first).stem();
    const bool is_one = std::ranges::all_of(
        course_.handed_in, [&](const auto& each) { return fs::path(each.first).stem() == stem; });
    return as_exercise_name(is_one ? stem : stored_.folder.filename());
  }

  void add_exercise(std::vector<std::string> flags) {
    exercise_.name = exercise_name();
    if (exercise_.name != as_exercise_name(exercise_.name)) {
      throw InputError("--module " + exercise_.name, "a name takes letters, digits, _ and -");
    }
    if (const Exercise* earlier = assignment_.find_exercise(exercise_.name)) {
      if (earlier->format != &suite_format()) {
        throw InputError(request_.folder, fmt::format(R"(the exercise "{}" has another kind of )"
                                                      "test; name a new one with --module",
                                                      exercise_.name));
      }
      if (request_.module.empty() &&
          std::ranges::none_of(earlier->files, [&](const std::string& file) {
            return course_.handed_in.contains(file);
          })) {
        throw InputError(request_.reference, "this has none of the files of \"" + earlier->name +
                                                 "\"; name a new exercise with --module");
      }
      flags = request_.flags.empty() ? settings_of(*earlier).flags : flags;
    }
    SuiteSettings settings{.flags = std::move(flags)};
    for (const CourseSuite& suite : course_.suites) {
      for (const auto& [name, file] : suite.code) {
        for (const std::string& flag :
             framework_settings_in(is_framework_copy(name) ? "" : file.text)) {
          if (std::ranges::count(settings.flags, flag) == 0) {
            settings.flags.push_back(flag);
          }
        }
      }
    }
    Json sources = Json::array();
    for (const auto& [name, path] : assignment_.given_files) {
      if (is_compiled_code(name)) {
        settings.sources.push_back({name.filename(), path});
        sources.push_back("given" / name);
      }
    }
    for (const auto& [name, file] : course_.handed_in) {
      exercise_.files.push_back(name);
      reference_.push_back({name, file.text});
    }
    Json& entry = entry_in(json_.at("exercises"), "name", exercise_.name);
    entry["files"] = exercise_.files;
    entry["suite"] = {{"flags", nullptr}, {"sources", sources}};
    exercise_.format = &suite_format();
    set_settings(std::move(settings));

    summary_ += fmt::format("Students hand in {}.\n", listed_names(course_.handed_in));
    if (!course_.given.empty()) {
      summary_ += fmt::format("They are given {}.\n", listed_names(course_.given));
    }
  }

  void set_settings(SuiteSettings settings) {
    entry_in(json_.at("exercises"), "name", exercise_.name)["suite"]["flags"] = settings.flags;
    exercise_.settings = std::make_shared<const SuiteSettings>(std::move(settings));
  }

  /// Names the newer standard if the teacher named none, and the default one does not do.
  void settle_standard(const Suite& suite) {
    SuiteSettings settings = settings_of(exercise_);
    if (names_standard(settings)) {
      return;
    }
    const SuiteProgram built =
        tools_.get<SuiteBuilder>().build(suite, exercise_, reference_, Sanitizers::off);
    if (!built.errors.empty() || !built.at_first_try) {
      settings.flags.push_back(newer_standard);
      set_settings(std::move(settings));
    }
  }

  Suite copy_files(const CourseSuite& from, const fs::path& place) const {
    Suite suite{from.framework};
    for (const auto& [name, file] : from.code) {
      write_file(draft_ / place / name, file.text);
      suite.code.insert(name == from.name ? suite.code.begin() : suite.code.end(),
                        {name, draft_ / place / name});
    }
    for (const auto& [name, path] : from.data) {
      std::string stored = name;
      for (std::size_t at = 0; stored.compare(at, 3, "../") == 0; at += 3) {
        stored.replace(at, 2, "up");
      }
      write_file(suite.data.emplace_back(GivenFile{name, draft_ / place / "data" / stored}).path,
                 read_file(path));
    }
    const std::vector<SourceFile> given = given_code(assignment_);
    suite.helpers = helpers_of(code_of(suite), reference_, given);
    suite.opens_framework =
        needs_name(framework_with_key(suite.framework)->scope, reference_, given);
    return suite;
  }

  Json json_of(const Suite& suite) const {
    Json json = {{"framework", suite.framework}};
    for (const GivenFile& file : suite.code) {
      json["code"].push_back(file.path.lexically_relative(draft_));
    }
    for (const auto& [name, path] : suite.data) {
      json["data"].push_back({{"name", name}, {"file", path.lexically_relative(draft_)}});
    }
    if (!suite.helpers.empty()) {
      json["helpers"] = suite.helpers;
    }
    if (suite.opens_framework) {
      json["opens_framework"] = true;
    }
    return json;
  }

  /// Two exercises may each have a suite called Basics.
  std::string part_for(const SurveyedTest& test, const CourseSuite& suite) const {
    const std::string name = test.group.empty() ? suite.path().stem().string() : test.group;
    const Part* other = assignment_.find_part(name);
    return other != nullptr && other->exercise != exercise_.name ? exercise_.name + "." + name
                                                                 : name;
  }

  void add_suite(const CourseSuite& from, const std::string& stem, Suite& suite) {
    const std::string case_file = stem + ".json";
    std::map<std::string, Json> earlier;
    if (std::ranges::count(assignment_.cases, case_file, &Case::file) > 0) {
      const Json stored = load_ordered_json(stored_.folder / case_file);
      for (const Json& step : stored.at("cases").at(0).at("steps")) {
        earlier[step.at("source")] = step;
      }
    }
    Json steps = Json::array();
    std::vector<std::string> parts;
    std::size_t checks = 0;
    for (const SurveyedTest& test : survey(suite, exercise_, reference_, tools_)) {
      const Json& step = steps.emplace_back(
          step_of(test, part_for(test, from), earlier[test.name], assignment_.limits));
      if (step.contains("check")) {
        ++checks;
        add_part(step.at("part"), parts);
      }
      if (const std::size_t kilobytes = test.printed_bytes >> 9;
          kilobytes > assignment_.limits.output_kb) {
        json_["limits"]["output_kb"] = assignment_.limits.output_kb = kilobytes;
      }
    }
    const Json tests = {{"name", stem}, {"suite", json_of(suite)}, {"steps", steps}};
    write_file(draft_ / case_file, json_text({{"format", 1},
                                              {"source", fs::relative(from.path(), stored_.folder)},
                                              {"cases", Json::array({tests})}}));
    Json& entry = entry_in(json_.at("cases"), "file", case_file);
    if (from.is_hidden) {
      entry["hidden"] = true;
    }
    describe(from, suite, entry.value("hidden", false), checks, steps.size() - checks, parts);
  }

  void add_part(const std::string& name, std::vector<std::string>& parts) {
    if (Json& part = entry_in(json_.at("parts"), "name", name); !part.contains("exercise")) {
      part.update({{"exercise", exercise_.name}, {"points", 1}});
    }
    if (std::ranges::count(parts, name) == 0) {
      parts.push_back(name);
    }
  }

  void describe(const CourseSuite& from, const Suite& suite, bool is_hidden, std::size_t checks,
                std::size_t others, const std::vector<std::string>& parts) {
    summary_ += fmt::format("{} has {} {} test{}", from.path().string(), checks,
                            is_hidden ? "hidden" : "public", checks == 1 ? "" : "s");
    if (!parts.empty()) {
      summary_ += fmt::format(", in part{} {}", parts.size() == 1 ? "" : "s", join(parts, ", "));
    }
    summary_ +=
        others == 0
            ? ".\n"
            : fmt::format("; {} skipped, disabled or of no weight will earn nothing.\n", others);
    std::vector<GivenFile> extras(suite.code.begin() + 1, suite.code.end());
    extras.insert(extras.end(), suite.data.begin(), suite.data.end());
    if (!extras.empty()) {
      summary_ += "  It brings " + abbreviate(listed_names(extras), 400) + ".\n";
    }
    const std::string remark = tools_.get<SuiteBuilder>().framework_of(suite, exercise_).remark();
    summary_ += remark.empty() ? "" : "  " + remark;
  }

  void set_points(const std::string& text) {
    const std::string name = text.substr(0, text.rfind('='));
    const Json points =
        parse_json<Json>(text.substr(std::min(name.size() + 1, text.size())), false);
    if (!points.is_number() || points < 0) {
      throw InputError("--points",
                       "\"" + text + "\" is not a part and its points, such as List=1.5");
    }
    std::vector<std::string> names;
    for (const Json& part : json_.at("parts")) {
      names.push_back(part.at("name"));
    }
    if (std::ranges::count(names, name) == 0) {
      throw InputError("--points", fmt::format(R"(there is no part "{}"; there are {})", name,
                                               join(names, ", ")));
    }
    entry_in(json_.at("parts"), "name", name)["points"] = points;
  }

  ImportRequest request_;
  fs::path draft_;
  StoredAssignment stored_;
  Json& json_ = stored_.json;
  Assignment& assignment_ = stored_.model;  ///< It gets the new given files.
  Tools tools_;
  Course course_;
  Exercise exercise_;
  std::vector<SourceFile> reference_;
  std::string summary_;
};

}  // namespace

std::string import_suites(const ImportRequest& request, const fs::path& draft,
                          const RunOptions& options) {
  if (!request.declarations.empty()) {
    throw InputError("--declare", "a C++ suite needs no declarations");
  }
  return SuiteImport(request, draft, options).run();
}

}  // namespace grader::suites
