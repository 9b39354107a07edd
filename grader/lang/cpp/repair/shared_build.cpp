#include "grader/lang/cpp/repair/shared_build.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grader/starters/templates.hpp"

namespace grader::repair {
namespace {

/// An error in a template is reported only for its first use, so one round may not find them all.
constexpr int max_rounds = 6;

/// Where a file's first item that holds `offset` starts. That is inside any include guard.
std::size_t start_of_item_at(const std::string& source, std::size_t offset) {
  for (const Item& item : outline(source)) {
    if (item.begin_offset <= offset && offset < item.end_offset) {
      return item.begin_offset;
    }
  }
  return 0;
}

}  // namespace

SharedBuild::SharedBuild(const std::vector<SourceFile>& files, std::vector<PlacedSite> sites,
                         Corrections& corrections, const SyntaxCheck& check, bool is_cpp)
    : originals_(files), sites_(std::move(sites)), corrections_(corrections), is_cpp_(is_cpp) {
  for (int round = 0; round < max_rounds; ++round) {
    files_ = files;
    owners_.clear();
    for (std::size_t file = 0; file < files.size(); ++file) {
      write_file(file);
    }
    if (owners_.empty()) {
      return;
    }
    const SyntaxCheck::SyntaxReport report = check.all_errors(files_);
    if (report.is_clean) {
      return;
    }
    if (!remove_culprits(report.errors)) {
      break;
    }
  }
  give_up();
}

void SharedBuild::give_up() {
  files_ = originals_;
  for (Correction& correction : corrections_) {
    correction.site.reset();
  }
}

std::string SharedBuild::type_of(const PlacedSite& site, const std::string& original) const {
  if (site.kind == Site::Kind::condition) {
    return "int";
  }
  const std::string& model = site.variable.empty() ? original : site.variable;
  return is_cpp_ ? fmt::format("decltype(grader_copy{}({}))", site.file, model)
                 : fmt::format("__typeof__(((void)0, {}))", model);
}

void SharedBuild::write_file(std::size_t file) {
  std::map<std::size_t, std::vector<std::size_t>> by_site;
  for (std::size_t i = 0; i < corrections_.size(); ++i) {
    if (corrections_[i].site && corrections_[i].file == file) {
      by_site[*corrections_[i].site].push_back(i);
    }
  }
  if (by_site.empty()) {
    return;
  }
  const std::string& source = originals_[file].text;
  std::string text;
  int line = 1;
  const auto write = [&](const std::string& code, LineOwner owner) {
    owners_[{file, line}] = owner;
    text.append(code).append("\n");
    line += 1 + static_cast<int>(std::ranges::count(code, '\n'));
  };
  std::size_t copied = start_of_item_at(source, sites_[by_site.begin()->first].begin);
  write(source.substr(0, copied), {});
  write(starters::fill("lang/cpp/switch",
                       {{"file", std::to_string(file)},
                        {"is_cpp", is_cpp_},
                        {"site_reached", std::to_string(Selection::site_reached)},
                        {"out_of_steps", std::to_string(Selection::out_of_steps)}}),
        {});
  for (const auto& [number, members] : by_site) {
    const PlacedSite& site = sites_[number];
    const std::string original = source.substr(site.begin, site.end - site.begin);
    const bool has_value = site.kind == Site::Kind::condition || site.kind == Site::Kind::value;
    const auto branch = [&](const std::string& code) {
      return site.kind == Site::Kind::statement ? fmt::format("{{ {} }}", code)
             : site.kind == Site::Kind::effect  ? fmt::format("{{ {}; }}", code)
             : site.kind == Site::Kind::condition
                 ? fmt::format("grader_value = ({}) ? 1 : 0;", code)
                 : fmt::format("grader_value = ({});", code);
    };
    write(source.substr(copied, site.begin - copied), {});
    write(fmt::format("{}{{ {} const int grader_edit = grader_switch{}({}); if (!grader_edit) {}",
                      site.kind == Site::Kind::statement ? "" : "__extension__(",
                      has_value ? type_of(site, original) + " grader_value;" : "", file, number,
                      branch(original)),
          {number});
    for (const std::size_t i : members) {
      const Correction& edit = corrections_[i];  // Removing a line reaches beyond its statement.
      const std::size_t begin = std::max(edit.offset, site.begin) - site.begin;
      const std::string code = std::string(original).replace(begin, edit.length, edit.text);
      write(fmt::format("else if (grader_edit == {}) {}", i + 1, branch(code)), {number, i});
    }
    write(site.kind == Site::Kind::statement ? "}"
          : has_value                        ? "grader_value; })"
                                             : "})",
          {number});
    copied = site.end;
  }
  write(source.substr(copied), {});
  files_[file].text = std::move(text);
}

bool SharedBuild::remove_culprits(const std::vector<SyntaxCheck::Error>& errors) {
  std::set<std::size_t> bad_sites;
  std::set<std::size_t> bad_corrections;
  for (const SyntaxCheck::Error& error : errors) {
    auto found = owners_.upper_bound({error.file, error.position.line});
    if (found == owners_.begin() || (--found)->first.first != error.file) {
      continue;
    }
    if (const LineOwner& owner = found->second; owner.correction) {
      bad_corrections.insert(*owner.correction);
    } else if (owner.site) {
      bad_sites.insert(*owner.site);
    } else {  // The site's value may not fit the code around it.
      for (const auto& near :
           {std::next(found), std::prev(found, found == owners_.begin() ? 0 : 1)}) {
        if (near != owners_.end() && near->second.site && bad_corrections.empty()) {
          bad_sites.insert(*near->second.site);
        }
      }
    }
  }
  Corrections kept;
  for (std::size_t i = 0; i < corrections_.size(); ++i) {
    Correction& correction = corrections_[i];
    if (correction.site && bad_sites.contains(*correction.site)) {
      correction.site.reset();
      correction.rarity += last - 2;
      kept.push_back(std::move(correction));
    } else if (!bad_corrections.contains(i)) {
      kept.push_back(std::move(correction));
    }
  }
  corrections_ = std::move(kept);
  std::ranges::stable_sort(corrections_, {}, &Correction::rarity);
  return !bad_sites.empty() || !bad_corrections.empty();
}

EditedProgram SharedBuild::variant(const Selection& selection) const {
  std::string setting = fmt::format("GRADER_EDITS={} {}", selection.max_steps,
                                    selection.stop_at ? std::to_string(*selection.stop_at) : "-1");
  for (const Correction* correction : selection.corrections) {
    setting +=
        fmt::format(" {} {}", correction->site.value(), correction - corrections_.data() + 1);
  }
  return {files_, {setting}};
}

}  // namespace grader::repair
