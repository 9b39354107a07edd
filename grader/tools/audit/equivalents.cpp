#include <algorithm>
#include <nlohmann/json.hpp>

#include "grader/assignment/fields.hpp"
#include "grader/tools/audit/mutant_runs.hpp"
#include "grader/util/files.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {

std::vector<EquivalentMutant> load_equivalents(const Assignment& assignment) {
  const fs::path file = assignment.folder / "audit.json";
  if (!fs::exists(fs::symlink_status(file))) {
    return {};
  }
  const JsonView root = JsonView::load(file);
  require_known_format(root);
  root.allow_keys({"format", "equivalent"});
  std::vector<EquivalentMutant> equivalents;
  for (const JsonView& entry : root.items_of("equivalent")) {
    entry.allow_keys({"file", "in", "from", "to", "nth", "reason"});
    const auto nth = entry.find("nth");
    const EquivalentMutant equivalent{
        {entry.at("file").text(), entry.at("in").text(), entry.at("from").text(),
         entry.at("to").text(), nth ? static_cast<int>(nth->integer(1, 9999)) : 1},
        std::string(trim(entry.at("reason").text()))};
    if (equivalent.reason.empty()) {
      entry.at("reason").fail("say why no valid input can tell this mutant from the reference");
    }
    if (std::ranges::any_of(equivalents, [&](const EquivalentMutant& earlier) {
          return earlier.mutant.matches(equivalent.mutant);
        })) {
      entry.fail("this mutant is listed twice");
    }
    equivalents.push_back(equivalent);
  }
  return equivalents;
}

nlohmann::ordered_json to_json(const MutantSignature& signature) {
  nlohmann::ordered_json json = {{"file", signature.file},
                                 {"in", signature.definition},
                                 {"from", signature.from},
                                 {"to", signature.to}};
  if (signature.nth > 1) {
    json["nth"] = signature.nth;
  }
  return json;
}

}  // namespace grader::audit
