#include "grader/tools/selfcheck/readme.hpp"

#include <algorithm>

#include "grader/feedback/catalogue.hpp"
#include "grader/feedback/style.hpp"
#include "grader/starters/templates.hpp"
#include "grader/tools/selfcheck/starter.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::selfcheck {
namespace {

namespace mustache = starters::mustache;

std::string paragraph(const std::string& key, const std::vector<fs::path>& files = {}) {
  std::vector<std::string> names;
  std::ranges::transform(files, std::back_inserter(names),
                         [](const fs::path& file) { return "`" + file.string() + "`"; });
  return wrapped(say({key, {{"files", join(names, ", ")}}}), 0);
}

mustache::list commands_for(const Assignment& assignment, const Packed& packed) {
  const auto row = [](const std::string& arguments, const std::string& key) {
    return mustache::object{{"command", "grader check" + arguments}, {"effect", say({key})}};
  };
  const std::string part = assignment.parts.front().name;
  const bool is_one_word = part.find(' ') == std::string::npos;
  return {row("", "readme.check_all"),
          row(" " + packed.starters.front().string(), "readme.check_file"),
          row(" --part " + (is_one_word ? part : '"' + part + '"'), "readme.check_part"),
          row(" --watch", "readme.check_watch"), row(" --lang ca", "readme.check_lang")};
}

}  // namespace

void add_readme(const Assignment& assignment, const Packed& packed, PackDraft& draft) {
  mustache::list paragraphs;
  const auto add = [&](const std::string& key, const std::vector<fs::path>& files) {
    if (!files.empty()) {
      paragraphs.emplace_back(paragraph(key, files));
    }
  };
  add("readme.statement", packed.texts);
  add("readme.suites", packed.suites);
  add(packed.has_own_starters ? "readme.own_starters" : "readme.starters", packed.starters);
  add("readme.given", packed.given);

  const auto other = std::ranges::find_if(draft.names(), [&](const fs::path& name) {
    return name.parent_path() == starters_folder && !draft.is_starter(name.filename());
  });
  const bool has_other = other != draft.names().end();
  const std::string text = starters::fill(
      "selfcheck/templates/README.md",
      {{"name", printable_line(assignment.name)},
       {"paragraphs", paragraphs},
       {"checking", say({"readme.checking"})},
       {"how", paragraph("readme.how")},
       {"command", say({"readme.command"})},
       {"effect", say({"readme.effect"})},
       {"commands", commands_for(assignment, packed)},
       {"public_only", paragraph("readme.public_only")},
       {"handing_in", say({"readme.handing_in"})},
       {"hand_in", paragraph("readme.hand_in")},
       {"other_language", has_other ? paragraph("readme.other_language") : mustache::data(false)},
       {"other_starter", has_other ? other->string() : ""}});
  draft.write(draft.names().contains("README.md") ? "CHECKING.md" : "README.md", text);
}

}  // namespace grader::selfcheck
