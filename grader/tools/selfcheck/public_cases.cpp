#include "grader/tools/selfcheck/public_cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <span>

#include "grader/assignment/check_format.hpp"
#include "grader/tools/selfcheck/passage.hpp"
#include "grader/util/errors.hpp"
#include "grader/util/json_text.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::selfcheck {
namespace {

const fs::path checks_folder = "checks";

Json renumbered(const auto& indices, const Indices& kept) {
  Json numbers = Json::array();
  for (const std::size_t index : indices) {
    numbers.push_back(std::distance(kept.begin(), kept.find(index)));
  }
  return numbers;
}

/// One public case file, and the text that it was imported from.
class PublicCaseFile {
 public:
  PublicCaseFile(const Assignment& assignment, std::span<const Case> cases, fs::path source,
                 PackDraft& draft)
      : assignment_(assignment), cases_(cases), source_(std::move(source)), draft_(draft) {}

  void add_to(PublicCases& packed, const std::set<std::string>& unjudged) {
    const Json original = load_ordered_json(assignment_.folder / cases_.front().file);
    Json cases = Json::array();
    for (const Case& each : cases_) {
      KeptSteps selection = select(each);
      const Json& entry = original.at("cases").at(static_cast<std::size_t>(&each - cases_.data()));
      std::erase_if(selection.kept, [&](std::size_t index) {
        const Step& step = each.steps[index];
        if (step.standalone) {
          pack_settings(step, entry.at("steps").at(index));  // Its files are samples in any case.
        }
        const Part* part = assignment_.find_part(step.part);
        return part != nullptr && unjudged.contains(part->exercise);
      });
      if (!selection.kept.empty()) {
        cases.push_back(case_json(each, entry, selection.kept));
        if (const Step& first = each.steps.front(); first.is_in_code()) {
          packed.suites.push_back(
              first.standalone->code.lexically_relative(fs::absolute(assignment_.folder)));
        }
        packed.selections.emplace_back(&each, std::move(selection));
      }
    }
    const fs::path text = add_text();
    if (!text.empty()) {
      packed.texts.push_back(text);
    }
    if (!cases.empty()) {
      const fs::path name = checks_folder / fs::path(cases_.front().file).filename();
      const std::string source = text.empty() ? cases_.front().source : "../" + text.string();
      draft_.write(name, json_text({{"format", 1}, {"source", source}, {"cases", cases}}));
      packed.files.push_back(name);
    }
  }

 private:
  bool has_docstrings() const { return source_.extension() == ".py"; }

  /// Whether the source can be shown as a statement. Code never can, since it may be the solution.
  bool is_prose() const {
    return fs::is_regular_file(source_) && !language_of_source(source_) && !is_header(source_) &&
           source_.extension() != ".json" && cases_.size() == 1;
  }

  /// Chooses the case's steps to keep, and adds to the excerpt the text that students may read.
  KeptSteps select(const Case& each) {
    std::optional<Passage> passage;
    std::string text;
    if (is_prose() || (has_docstrings() && fs::is_regular_file(source_))) {
      text = decode_text(read_file(source_));
      passage = has_docstrings() ? Passage::docstring(text, each) : Passage(text);
    }
    KeptSteps selection = select_steps(
        each, assignment_, [&](const Step& step) { return !passage || passage->shows(step.line); });
    if (std::ranges::any_of(each.steps, [](const Step& step) { return !step.is_example(); })) {
      return selection;
    }
    if (!passage) {
      write_examples(each, selection.kept, excerpt_);
    } else if (is_prose() && selection.kept.size() == each.steps.size() &&
               !passage->has_markers() && !has_hiding_comment(text)) {
      is_verbatim_ = true;
    } else if (passage->matches(each)) {
      passage->copy(each, selection.kept, excerpt_);
      warn_of_excerpt(*passage);
    } else {
      throw InputError(source_,
                       "it has changed since it was imported, so what is hidden in it cannot be "
                       "told from the rest; import it again");
    }
    return selection;
  }

  void warn_of_excerpt(const Passage& passage) {
    const std::string_view cut = has_docstrings() ? "docstrings, without hidden examples, are"
                                 : passage.has_markers()
                                     ? "lines between inici and fi, and the set-up they need, are"
                                     : "prose and public examples are";
    draft_.warn(fmt::format("{}: only its {} in the pack; read {} before you hand it out",
                            source_.string(), cut, text_name().string()));
  }

  fs::path text_name() const {
    return is_prose()
               ? source_.filename()
               : fs::path("examples-" + fs::path(cases_.front().file).stem().string() + ".txt");
  }

  fs::path add_text() {
    if (is_verbatim_) {
      draft_.copy(text_name(), source_);
    } else if (!excerpt_.lines.empty()) {
      draft_.write(text_name(), join(excerpt_.lines, "\n"));
    } else {
      return {};
    }
    return text_name();
  }

  Json pack_settings(const Step& step, const Json& entry) const {
    const CheckFormat& format = *step.standalone->format;
    return format.pack_step(step, entry.at(format.keys().of_step),
                            {assignment_, false, std::bind_front(&PackDraft::copy, &draft_)});
  }

  Json case_json(const Case& each, const Json& entry, const Indices& kept) const {
    Json json = only(entry, {"name", "modules", "docstring"});
    if (const auto& standalone = each.steps.front().standalone) {
      json.update(only(entry, {standalone->format->keys().of_case.c_str()}));
    }
    for (const std::string& statement : each.imports) {
      // A constant that only hidden examples use is left out too.
      const std::string name = statement.substr(0, statement.find_first_of(" :="));
      const auto uses_it = [&](std::size_t index) {
        return each.steps[index].source.find(name) != std::string::npos;
      };
      if (name == "import" || name == "from" || std::ranges::any_of(kept, uses_it)) {
        json["imports"].push_back(statement);
      }
    }
    for (const std::size_t index : kept) {
      json["steps"].push_back(step_json(each, index, entry.at("steps").at(index), kept));
    }
    return json;
  }

  Json step_json(const Case& each, std::size_t index, const Json& entry,
                 const Indices& kept) const {
    const Step& step = each.steps[index];
    Json json =
        only(entry, {"line", "source", "want", "raises", "options", "part", "check", "weight",
                     "group", "hint", "python_only", "code", "passes_when_empty"});
    if (excerpt_.line_of.contains(&step)) {
      json["line"] = excerpt_.line_of.at(&step);
    }
    if (!step.needs.empty()) {
      json["needs"] = renumbered(step.needs, kept);
    }
    if (const Indices after = kept_before(each, step, kept); !after.empty()) {
      json["after"] = renumbered(after, kept);
    }
    for (std::size_t i = 0; i < step.stand_ins.size(); ++i) {
      if (serves_public_check(each, index, step.stand_ins[i].function)) {
        json["stand_ins"].push_back(entry.at("stand_ins").at(i));
      }
    }
    if (step.standalone) {
      json[step.standalone->format->keys().of_step] = pack_settings(step, entry);
    }
    return json;
  }

  /// A stand-in reveals the reference's answer, so it is packed only if a public check needs it.
  bool serves_public_check(const Case& each, std::size_t index, const std::string& function) const {
    return std::ranges::any_of(assignment_.parts, [&](const Part& part) {
      Indices checks;
      for (const Step& step : each.steps) {
        if (step.is_check_of(part) && !step.hidden) {
          checks.insert(index_of(each, step));
        }
      }
      return !part.owns(function) && steps_to_run(each, checks, part).contains(index);
    });
  }

  const Assignment& assignment_;
  std::span<const Case> cases_;
  fs::path source_;
  PackDraft& draft_;
  Excerpt excerpt_;
  bool is_verbatim_ = false;
};

}  // namespace

Json only(const Json& object, std::initializer_list<const char*> keys) {
  Json kept = Json::object();
  for (const char* key : keys) {
    if (object.contains(key)) {
      kept[key] = object.at(key);
    }
  }
  return kept;
}

PublicCases add_public_cases(const Assignment& assignment, const std::set<std::string>& unjudged,
                             PackDraft& draft) {
  PublicCases packed;
  for (const JsonView& entry :
       JsonView::load(assignment.folder / "assignment.json").items_of("cases")) {
    const std::string name = entry.at("file").text();
    const fs::path file = assignment.folder / name;
    const fs::path source = file.parent_path() / JsonView::load(file).at("source").text();
    const auto is_from_it = [&](const Case& each) { return each.file == name; };
    const auto first = std::ranges::find_if(assignment.cases, is_from_it);
    const auto last = std::find_if_not(first, assignment.cases.end(), is_from_it);
    const bool is_public_suite = first != last && !first->steps.empty() &&
                                 first->steps[0].is_in_code() && !first->steps[0].hidden;
    if (!is_public_suite) {
      packed.sources.insert(fs::weakly_canonical(fs::absolute(source)));
    }
    if (!entry.flag("hidden") && first != last) {
      PublicCaseFile(assignment, {first, last}, source, draft).add_to(packed, unjudged);
    }
  }
  return packed;
}

}  // namespace grader::selfcheck
