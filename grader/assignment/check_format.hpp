#pragma once

#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "grader/assignment/assignment.hpp"
#include "grader/assignment/fields.hpp"

namespace grader {

/// Where `pack` puts the files of one exercise.
struct Packing {
  const Assignment& assignment;
  bool with_secret_code = false;  ///< See Exercise::has_secret_code.
  std::function<void(const fs::path& name, const fs::path& original)> copy;
};

/// The JSON of a kind of check whose steps are not Python examples. Its readers throw InputError.
class CheckFormat {
 public:
  /// The keys under which an exercise, a case and a step keep this kind's settings.
  struct Keys {
    std::string of_exercise;
    std::string of_case;  ///< May be empty.
    std::string of_step;
  };

  explicit CheckFormat(Keys keys) : keys_(std::move(keys)) {}
  CheckFormat(const CheckFormat&) = delete;
  CheckFormat& operator=(const CheckFormat&) = delete;
  virtual ~CheckFormat() = default;

  const Keys& keys() const { return keys_; }

  /// Completes an exercise whose name, files and libraries are read. `field` is all of its JSON.
  virtual void read_exercise(const JsonView& field, const AssignmentFiles& files,
                             const Assignment& so_far, Exercise& exercise) const = 0;

  /// Reads a step's settings. `previous` is null unless the step before it is of this kind too.
  virtual std::shared_ptr<StandaloneCheck> read_step(const JsonView& step, const JsonView& its_case,
                                                     const StandaloneCheck* previous,
                                                     const AssignmentFiles& files) const = 0;

  // These copy into a pack the files that the settings name, and return the pack's settings.
  virtual nlohmann::ordered_json pack_exercise(const nlohmann::ordered_json& settings,
                                               const Packing& packing) const = 0;
  virtual nlohmann::ordered_json pack_step(const Step& step, const nlohmann::ordered_json& settings,
                                           const Packing& packing) const = 0;

 private:
  Keys keys_;
};

/// Call it once, before any thread starts.
void register_check_formats(std::vector<const CheckFormat*> formats);

/// The format that has a key in `field`, or null. `which` says what sort of object `field` is.
const CheckFormat* format_in(const JsonView& field, std::string CheckFormat::Keys::*which);

/// Returns `keys` and each format's key for that sort of object.
std::vector<std::string> with_formats_keys(std::vector<std::string> keys,
                                           std::string CheckFormat::Keys::*which);

}  // namespace grader
