#include "grader/intake/layout.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "grader/intake/archive_reader.hpp"
#include "grader/intake/file_names.hpp"
#include "grader/intake/lms_names.hpp"
#include "grader/intake/names.hpp"
#include "grader/intake/unpack.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

using DirectoryEntries = std::vector<DirectoryEntry>;

bool is_container(const DirectoryEntry& entry) {
  return entry.is_folder || archive_stem(entry.name);
}

CanvasNames canvas_names(const DirectoryEntries& entries, const std::set<std::string>& users) {
  std::vector<std::string> names;
  std::ranges::transform(entries, std::back_inserter(names), &DirectoryEntry::name);
  return {names, users};
}

/// Other names have two numbers too, such as exam_2031_12_anna.zip. So this checks that each first
/// number has one owner, and each second number one file name (which a group's members may share).
bool is_from_canvas(const DirectoryEntries& entries, const std::set<std::string>& users) {
  const CanvasNames names = canvas_names(entries, users);
  std::map<std::string, std::string> files;
  std::map<std::string, std::string> owners;
  std::ptrdiff_t labelled = 0;
  for (const DirectoryEntry& entry : entries) {
    const auto label = names.label(entry.name);
    if (label && !entry.is_folder) {
      ++labelled;
      if ((!label->attachment.empty() &&
           files.emplace(label->attachment, label->file).first->second != label->file) ||
          owners.emplace(label->number, label->owner).first->second != label->owner) {
        return false;
      }
    }
  }
  return labelled > 0 &&
         labelled >= std::ranges::count_if(entries, [](const DirectoryEntry& entry) {
           return is_container(entry) && !canvas_label(entry.name);
         });
}

Lms lms_of(const DirectoryEntries& entries, const std::set<std::string>& users = {}) {
  if (std::ranges::any_of(entries, [](const DirectoryEntry& entry) {
        return moodle_label(entry.name).has_value();
      })) {
    return Lms::moodle;
  }
  return is_from_canvas(entries, users) ? Lms::canvas : Lms::none;
}

/// Whether this is a file that teachers keep beside the submissions, such as a grading worksheet.
bool is_paperwork(const DirectoryEntry& entry) {
  return is_one_of(suffix_of(entry.name), {".csv", ".tsv", ".xlsx", ".ods", ".json", ".md"});
}

/// Whether the archive is an LMS download, judging by its first few names. Unpacks nothing.
bool is_download(const DirectoryEntry& archive) {
  constexpr std::size_t enough = 16;
  DirectoryEntries first;
  try {
    ArchiveReader reader(archive.path);
    Quota quota = student_quota;
    while (first.size() < enough) {
      const auto header = reader.next();
      if (!header) {
        break;
      }
      quota.count_bytes(header->size);
      for (const auto name : split(header->name, '/')) {
        first.push_back({{std::string(name)}});
      }
    }
  } catch (const Refusal&) {  // The error is reported when the archive is unpacked.
  }
  return lms_of(first) != Lms::none;
}

class LayoutReader {
 public:
  LayoutReader(const Assignment& assignment, const std::vector<std::filesystem::path>& ours,
               const std::set<std::string>& users, Store& store)
      : assignment_(assignment), ours_(ours), users_(users), store_(store) {}

  DownloadLayout run(const DirectoryEntry& root) && {
    // Links at the top level are followed, since only the teacher can have put them there.
    DirectoryEntries entries = contents_of(root, Links::followed);
    while (const DirectoryEntry* wrapper = wrapper_among(entries)) {
      for (const DirectoryEntry& entry : entries) {
        if (&entry != wrapper) {
          add_stray(entry);
        }
      }
      entries = contents_of(*wrapper, Links::refused);
    }
    const Lms lms = lms_of(entries, users_);
    const CanvasNames names = canvas_names(entries, users_);
    for (DirectoryEntry& entry : entries) {
      add(std::move(entry), lms, names);
    }
    for (auto& [id, hand_in] : hand_ins_) {
      hand_in.id = id;
      // A student's only archive is treated as their folder.
      if (hand_in.owner.empty() && hand_in.lms == Lms::none && hand_in.entries.size() == 1) {
        hand_in.entries.front().name.clear();
      }
      layout_.hand_ins.push_back(std::move(hand_in));
    }
    return std::move(layout_);
  }

 private:
  DirectoryEntries contents_of(const DirectoryEntry& entry, Links links) {
    DirectoryEntries entries =
        entries_of(entry.is_folder ? entry : unpack(entry, store_, quota_), links);
    std::erase_if(entries, [&](const DirectoryEntry& each) { return is_among(each, ours_); });
    return entries;
  }

  /// Returns the folder or archive that wraps the class, or null if `entries` are the students.
  const DirectoryEntry* wrapper_among(const DirectoryEntries& entries) {
    if (lms_of(entries, users_) != Lms::none || ++wrappers_ > max_archive_depth) {
      return nullptr;
    }
    const auto containers = std::ranges::count_if(entries, is_container);
    if (std::ranges::count_if(entries, &DirectoryEntry::is_folder) == 1) {
      // The download may lie beside the folder that it was unpacked into.
      const DirectoryEntry& folder = *std::ranges::find_if(entries, &DirectoryEntry::is_folder);
      return containers <= 2 && holds_class(folder, containers == 1) ? &folder : nullptr;
    }
    const auto archive = std::ranges::find_if(entries, is_container);
    return containers == 1 && archive->obstacle.empty() && is_download(*archive) ? &*archive
                                                                                 : nullptr;
  }

  /// Whether `folder` holds the class, and not the work of the class's only student. For a folder
  /// on disk only telltale names count, since the teacher can pass the inner folder instead.
  bool holds_class(const DirectoryEntry& folder, bool is_alone) const {
    DirectoryEntries inside;
    try {
      inside = entries_of(folder);
    } catch (const Refusal&) {
      return false;
    }
    if (lms_of(inside) != Lms::none || (is_alone && folder.name.ends_with("-submissions"))) {
      return true;
    }
    if (inside.size() == 1 && inside.front().is_folder && folder.path.empty() &&
        holds_class(inside.front(), false)) {
      return true;
    }
    const bool holds_work = std::ranges::any_of(inside, [&](const DirectoryEntry& entry) {
      return exercise_named(entry.name + (entry.is_folder ? ".cpp" : ""), assignment_) != nullptr ||
             (entry.is_folder && entry.name == "src");
    });
    return is_alone && folder.path.empty() && !holds_work &&
           std::ranges::any_of(inside, is_container);
  }

  void add(DirectoryEntry entry, Lms lms, const CanvasNames& names) {
    const auto label = lms == Lms::moodle   ? moodle_label(entry.name)
                       : lms == Lms::canvas ? names.label(entry.name)
                                            : std::nullopt;
    if (label && (entry.is_folder || !label->file.empty() || archive_stem(entry.name))) {
      HandIn& hand_in = hand_ins_[label->number.empty() ? label->owner : label->number];
      hand_in.owner = composed(label->owner);
      hand_in.lms = label->number.empty() ? Lms::none : lms;
      hand_in.is_late = hand_in.is_late || label->is_late;
      entry.name = composed(label->file);
      hand_in.entries.push_back(std::move(entry));
    } else if (entry.is_folder) {
      HandIn& hand_in = hand_ins_[entry.name];
      entry.name.clear();
      hand_in.entries.push_back(std::move(entry));
    } else if (const auto stem = archive_stem(entry.name); stem && lms == Lms::none) {
      hand_ins_[*stem].entries.push_back(std::move(entry));
    } else {
      add_stray(entry);
    }
  }

  void add_stray(const DirectoryEntry& entry) {
    if (!is_paperwork(entry)) {
      layout_.strays.push_back(entry.origin);
    }
  }

  const Assignment& assignment_;
  const std::vector<std::filesystem::path>& ours_;
  const std::set<std::string>& users_;
  Store& store_;
  Quota quota_ = class_quota;
  std::size_t wrappers_ = 0;
  std::map<std::string, HandIn> hand_ins_;
  DownloadLayout layout_;
};

}  // namespace

DownloadLayout lay_out(const std::filesystem::path& path, const Assignment& assignment,
                       const std::vector<std::filesystem::path>& ours,
                       const std::set<std::string>& users, Store& store) {
  return LayoutReader(assignment, ours, users, store).run(entry_at(path));
}

}  // namespace grader::intake
