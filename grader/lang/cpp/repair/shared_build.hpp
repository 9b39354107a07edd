#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grader/lang/cpp/repair/corrections.hpp"

namespace grader::repair {

/// Puts many corrections into one version of the files, so that one build serves them all. Each
/// site becomes a choice between its own code and its corrections, which an environment variable
/// decides when the program runs.
class SharedBuild {
 public:
  /// Removes from `corrections` those that do not compile, and takes the site from those that
  /// cannot be switched. `corrections` must outlive this object.
  SharedBuild(const std::vector<SourceFile>& files, std::vector<PlacedSite> sites,
              Corrections& corrections, const SyntaxCheck& check, bool is_cpp);

  /// Takes the site from every correction.
  void give_up();

  /// Each of the selection's corrections must have a site of its own.
  EditedProgram variant(const Selection& selection) const;

 private:
  /// The site or the correction whose code starts on a line.
  struct LineOwner {
    std::optional<std::size_t> site;
    std::optional<std::size_t> correction;
  };

  void write_file(std::size_t file);
  std::string type_of(const PlacedSite& site, const std::string& original) const;

  /// Returns false if an error is in no site.
  bool remove_culprits(const std::vector<SyntaxCheck::Error>& errors);

  const std::vector<SourceFile>& originals_;
  std::vector<PlacedSite> sites_;
  Corrections& corrections_;
  bool is_cpp_;
  std::vector<SourceFile> files_;
  std::map<std::pair<std::size_t, int>, LineOwner> owners_;  ///< By file and line.
};

}  // namespace grader::repair
