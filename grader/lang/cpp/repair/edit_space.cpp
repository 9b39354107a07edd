#include "grader/lang/cpp/repair/edit_space.hpp"

#include <algorithm>

#include "grader/intake/submission.hpp"
#include "grader/lang/cpp/audit/audit.hpp"
#include "grader/lang/cpp/repair/shared_build.hpp"
#include "grader/outcome/outcome.hpp"

namespace grader::repair {
namespace {

constexpr int max_broken_functions = 8;

class GccEditSpace : public EditSpace {
 public:
  GccEditSpace(const FailingCode& code, std::vector<std::string> units, const Dialect& dialect,
               Tools& tools)
      : code_(code),
        notation_(gcc_notation(dialect.truth)),
        check_(code, std::move(units), dialect, tools),
        files_(code.source.files),
        verdict_(code.failure != nullptr ? code.failure->verdict : Verdict::rule_broken),
        is_one_unit_(code.exercise.is_whole_program || !tools.assignment().partial_compile),
        reach_(audit::Reach(code.part, files_).distances) {
    const SyntaxCheck::SyntaxReport report = find_own_error();
    std::vector<PlacedSite> sites;
    if (verdict_ == Verdict::compile_error && !report.errors.empty()) {
      error_ = report.errors.front();
      corrections_ = report.hints;
      correct_own_error();
    } else {
      for (std::size_t file = 0; file < files_.size(); ++file) {
        correct_file(file, sites);
      }
    }
    std::ranges::stable_sort(corrections_, {}, &Correction::rarity);
    corrections_.resize(std::min(corrections_.size(), max_corrections));
    shared_.emplace(files_, std::move(sites), corrections_, check_, dialect.name == "c++");
  }

  const Corrections& corrections() const override { return corrections_; }

  bool needs_build(const Selection& selection) const override {
    std::set<std::size_t> sites;
    return std::ranges::any_of(selection.corrections, [&](const Correction* each) {
      return !each->site || !sites.insert(*each->site).second;
    });
  }

  void stop_sharing() override { shared_->give_up(); }

  bool has_error() const override { return error_.has_value(); }

  bool is_futile(const Correction& correction) const override {
    const auto report = check_.first_error(corrected(files_, {&correction}));
    if (report.errors.empty()) {
      return !report.is_clean;
    }
    // Another error on the same line is more often the same mistake than a second one.
    const SyntaxCheck::Error& next = report.errors.front();
    const auto added_lines = std::ranges::count(correction.text, '\n');
    return next.file == error_->file && next.position.line - added_lines <= error_->position.line;
  }

  EditedProgram variant(const Selection& selection) const override {
    return needs_build(selection) ? EditedProgram{corrected(files_, selection.corrections)}
                                  : shared_->variant(selection);
  }

 private:
  bool is_reached(const Item& item) const {
    return code_.part.covers.empty() || !code_.exercise.has_interface() ||
           reach_.contains(item.name) || reach_.contains(item.owner);
  }

  std::optional<Item> function_with(const SyntaxCheck::Error& error) const {
    for (Item& item : outline(files_[error.file].text)) {
      if (item.body && item.start <= error.position && error.position <= item.end) {
        return std::move(item);
      }
    }
    return std::nullopt;
  }

  /// Returns the first error that costs this part its marks. Empties the functions that have other
  /// errors, and moves no byte in doing so.
  SyntaxCheck::SyntaxReport find_own_error() {
    const bool must_fail = verdict_ == Verdict::compile_error;
    SyntaxCheck::SyntaxReport report = check_.first_error(files_);
    if (check_.uses_header && report.is_clean == must_fail) {
      check_.uses_header = false;
      SyntaxCheck::SyntaxReport bare = check_.first_error(files_);
      check_.uses_header = bare.is_clean == must_fail;
      report = check_.uses_header ? std::move(report) : std::move(bare);
    }
    for (int i = 0; i < max_broken_functions && !report.errors.empty() && !is_one_unit_; ++i) {
      const auto function = function_with(report.errors.front());
      if (!function || (must_fail && is_reached(*function)) || function->unbalanced) {
        break;
      }
      std::string& text = files_[report.errors.front().file].text;
      for (std::size_t at = function->body->offset; at < function->end_offset; ++at) {
        text[at] = text[at] == '\n' ? '\n' : ' ';
      }
      text[function->body->offset] = '{';
      text[function->end_offset - 1] = '}';
      report = check_.first_error(files_);
    }
    return report;
  }

  void correct_own_error() {
    const SourceFile& file = files_[error_->file];
    const Syntax code(file.text);
    Corrector corrector(code, notation_, error_->file, corrections_);
    corrector.variables = outer_variables(code, outline(file.text));
    if (const auto function = function_with(*error_); function && fits(code, *function)) {
      const FunctionBody body = enter_function(corrector, *function, corrector.variables);
      if (error_->message.find("return") != std::string::npos) {
        correct_declarations(corrector, *function, body, code_);
      }
    }
    correct_error(corrector, *error_, file);
  }

  static bool fits(const Syntax& code, const Item& function) {
    const Span span = code.span_of(function.begin_offset, function.end_offset);
    return span.past - span.first <= max_function_tokens;
  }

  void correct_file(std::size_t file, std::vector<PlacedSite>& sites) {
    const Syntax code(files_[file].text);
    const std::vector<Item> items = outline(files_[file].text);
    const std::vector<Variable> outer = outer_variables(code, items);
    const bool runs = verdict_ != Verdict::compile_error && verdict_ != Verdict::missing;
    Corrector corrector(code, notation_, file, corrections_);
    std::vector<std::string> defined;
    for (const Item& item : items) {
      const Span whole = code.span_of(item.begin_offset, item.end_offset);
      if (item.body || item.kind == Item::Kind::type) {
        defined.push_back(item.name);
      }
      if (!is_reached(item) || !fits(code, item)) {
        continue;
      }
      if (item.body) {
        const FunctionBody body = enter_function(corrector, item, outer);
        if (!corrector.is_stub(code.span_of(item.body->offset, item.end_offset), code_)) {
          correct_declarations(corrector, item, body, code_);
          if (runs) {
            correct_logic(corrector, item, body, file, sites);
          }
        }
      } else if (item.kind == Item::Kind::type && !runs && code.text(whole.first) == "class") {
        corrector.insert_after(code.find("{", whole), "\n public:", 1);
      } else if (item.kind == Item::Kind::other && runs) {
        corrector.variables = outer;
        corrector.added_rarity = last - 2;
        corrector.expression({code.find("=", whole) + 1, whole.past});
        corrector.added_rarity = 0;
        if (!item.owner.empty() && whole.past == whole.first + 3) {  // A member with no value.
          corrector.insert_after(whole.first + 1, "{}", last - 1);
        }
      }
    }
    if (!runs) {
      corrector.interface_names(defined, code_);
    }
  }

  const FailingCode& code_;
  Notation notation_;
  SyntaxCheck check_;
  std::vector<SourceFile> files_;
  Verdict verdict_;
  bool is_one_unit_;  ///< An error in any function costs every part.
  std::map<std::string, int> reach_;
  std::optional<SyntaxCheck::Error> error_;
  Corrections corrections_;
  std::optional<SharedBuild> shared_;
};

}  // namespace

std::unique_ptr<EditSpace> gcc_edit_space(const FailingCode& code, std::vector<std::string> units,
                                          const Dialect& dialect, Tools& tools) {
  return std::make_unique<GccEditSpace>(code, std::move(units), dialect, tools);
}

}  // namespace grader::repair
