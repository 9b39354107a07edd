#include "grader/checks/doctest/explanations.hpp"

#include <algorithm>
#include <array>

#include "grader/checks/doctest/modules.hpp"
#include "grader/run/ending.hpp"
#include "grader/util/text.hpp"
#include "grader/util/unicode.hpp"

namespace grader::python {
namespace {

using Blanks = std::map<std::string, std::string>;
using Kind = reply::Trouble::Kind;

std::string line_text(const reply::Trouble& trouble, const Artifacts& artifacts) {
  for (const SourceFile& file : python_sources(artifacts)) {
    const auto lines = lines_of(file.text);
    const auto index = static_cast<std::size_t>(trouble.line - 1);
    if (file.name == trouble.file && index < lines.size()) {
      return abbreviate(trim(lines[index]), 72);
    }
  }
  return "";
}

Blanks blanks_of(const reply::Trouble& trouble, const Artifacts& artifacts) {
  return {{"place", trouble.file + (trouble.line > 0 ? ":" + std::to_string(trouble.line) : "")},
          {"error", trouble.detail},
          {"code", line_text(trouble, artifacts)}};
}

/// Advice from the message catalogue for a CPython error, which a beginner may not understand.
std::optional<Message> in_plain_words(const std::string& error) {
  struct Advice {
    std::string_view starts, holds;
    const char* key;
  };
  static constexpr std::array all = {
      Advice{"SyntaxError", "expected ':'", "colon"},
      Advice{"SyntaxError", "never closed", "bracket"},
      Advice{"SyntaxError", "unmatched", "bracket"},
      Advice{"SyntaxError", "does not match opening", "bracket"},
      Advice{"SyntaxError", "unterminated", "quote"},
      Advice{"SyntaxError", "'=='", "equals"},
      Advice{"SyntaxError", "outside function", "indent"},
      Advice{"IndentationError", "", "indent"},
      Advice{"TabError", "", "tabs"},
      Advice{"IndexError", "out of range", "index"},
      Advice{"IndexError", "empty", "empty"},
      Advice{"KeyError", "", "key"},
      Advice{"ZeroDivisionError", "", "division"},
      Advice{"NameError", "", "name"},
      Advice{"UnboundLocalError", "", "unbound"},
      Advice{"ModuleNotFoundError", "", "module"},
      Advice{"TypeError", "NoneType", "none"},
      Advice{"AttributeError", "NoneType", "none"},
      Advice{"TypeError", "can only concatenate str", "text_and_number"},
      Advice{"TypeError", "'int' and 'str'", "text_and_number"},
      Advice{"TypeError", "not float", "float_index"},
      Advice{"TypeError", "'float' object cannot be interpreted", "float_index"},
      Advice{"TypeError", "does not support item assignment", "immutable"},
      Advice{"RuntimeError", "changed size during iteration", "resized"}};
  const auto* found = std::ranges::find_if(all, [&](const Advice& advice) {
    return error.starts_with(advice.starts) && error.find(advice.holds) != std::string::npos;
  });
  return found == all.end() ? std::nullopt
                            : std::optional(Message{std::string("python.advice.") + found->key});
}

/// Returns `def f(a, b):` for a declared function or method, and otherwise just the name.
std::string heading(const Artifacts& artifacts, const reply::Trouble& trouble,
                    const std::string& name) {
  const auto program = artifacts.find(fs::path(trouble.file).stem());
  const auto declared = program == artifacts.end() ? std::vector<const Declaration*>()
                                                   : program->second->exercise->signatures(name);
  if (declared.empty() || declared.front()->kind == Declaration::Kind::attribute) {
    return name;
  }
  std::vector<std::string> parameters(declared.front()->owner.empty() ? 0 : 1, "self");
  for (const Parameter& parameter : declared.front()->parameters) {
    parameters.push_back(parameter.name);
  }
  return "def " + declared.front()->name + "(" + join(parameters, ", ") + "):";
}

}  // namespace

void stop_for(const reply::Trouble& trouble, const Artifacts& artifacts, const RunLimits& limits,
              Attempt& attempt) {
  Blanks blanks = blanks_of(trouble, artifacts);
  const auto stop = [&](Verdict verdict, const std::string& key) {
    attempt.stop({verdict, {key, blanks}});
  };
  switch (trouble.kind) {
    case Kind::missing:
      blanks = {{"file", trouble.file},
                {"name", trouble.detail},
                {"signature", heading(artifacts, trouble, trouble.detail)}};
      stop(Verdict::missing,
           blanks.at("signature") == trouble.detail ? "python.missing_name" : "python.missing");
      if (!trouble.name.empty()) {
        attempt.hints.push_back(
            {"python.misspelt", {{"found", trouble.name}, {"name", trouble.detail}}});
      }
      return;
    case Kind::signature:
      blanks["signature"] = heading(artifacts, trouble, trouble.name);
      stop(Verdict::runtime_error,
           blanks.at("signature") == trouble.name ? "python.exception" : "python.signature");
      return;
    case Kind::memory:
      attempt.stop(out_of_memory(limits));
      return;
    case Kind::endless:
      attempt.stop({Verdict::time_limit, {"limit.endless", {{"count", trouble.detail}}}});
      return;
    case Kind::broken:
      stop(Verdict::compile_error, "python.syntax");
      break;
    case Kind::broken_file:
      stop(Verdict::compile_error, "python.syntax_file");
      break;
    case Kind::breakpoint:
      stop(Verdict::runtime_error, "python.breakpoint");
      break;
    case Kind::import:
      stop(Verdict::runtime_error, "python.import");
      break;
    case Kind::library:
      // The student is shown the library's name, so it must be one that their own code contains.
      if (blanks.at("code").find(trouble.name) != std::string::npos) {
        attempt.stop({Verdict::pending, {"python.library", {{"name", trouble.name}}}});
        return;
      }
      stop(Verdict::runtime_error, "python.exception");
      break;
    case Kind::recursion:
      stop(Verdict::runtime_error, "python.recursion");
      break;
    case Kind::exception:
      stop(Verdict::runtime_error, trouble.file.empty() ? "python.example" : "python.exception");
      break;
  }
  // An error raised in the example's own line says nothing certain about the student's code.
  if (auto advice = trouble.file.empty() ? std::nullopt : in_plain_words(trouble.detail)) {
    attempt.hints.push_back(*std::move(advice));
  } else if (trouble.file.empty() && trouble.detail.find("NoneType") != std::string::npos) {
    attempt.hints.push_back({"python.advice.none"});
  }
}

Message set_aside_note(const reply::Trouble& trouble, const Artifacts& artifacts) {
  Blanks blanks = blanks_of(trouble, artifacts);
  if (trouble.kind == Kind::broken) {
    return {"python.set_aside", blanks};
  }
  blanks.erase("error");  // The error could quote a hidden check.
  return {"python.skipped", blanks};
}

void note_event(Evidence& evidence, const reply::Observation& event) {
  static const std::map<std::string, bool Evidence::*> facts = {
      {"recursed", &Evidence::recursed},
      {"well_typed", &Evidence::returned_declared_type},
      {"given_iterator", &Evidence::was_given_iterator},
      {"returned_iterator", &Evidence::returned_iterator},
      {"resumed", &Evidence::was_resumed},
      {"read_between_items", &Evidence::read_between_items},
      {"drained_input", &Evidence::drained_input}};
  if (const auto fact = facts.find(event.event); fact != facts.end()) {
    evidence.*fact->second = true;
  } else if (event.event == "called") {
    evidence.called.insert(event.name);
  } else if (event.event == "forbidden") {
    evidence.note(evidence.forbidden[event.name]);
  } else if (event.event == "changed_argument" || event.event == "kept_arguments") {
    evidence.note_arguments(event.event == "changed_argument");
  } else if (event.event == "returned_argument") {
    evidence.note(evidence.returned_argument);
  } else if (event.event == "mistyped") {
    evidence.note_mistyped(event.name, event.detail);
  } else if (event.event == "inherits") {
    const std::size_t space = event.name.find(' ');
    evidence.bases.emplace(event.name.substr(0, space), event.name.substr(space + 1));
  }
}

steps::Transcript transcript_of(std::string_view printed,
                                const std::vector<reply::WrittenText>& pieces, bool is_yes_no) {
  using Origin = steps::Piece::Origin;
  // Search from the end, since a value is shown after whatever the call that returned it printed.
  std::vector<std::size_t> starts(pieces.size());
  std::size_t end = pieces.empty() ? std::string_view::npos : printed.size();
  for (std::size_t i = pieces.size(); i-- > 0 && end != std::string_view::npos;) {
    end = starts[i] = printed.substr(0, end).rfind(pieces[i].text);
  }
  steps::Transcript transcript;
  if (end == std::string_view::npos) {
    transcript.add_spelled(Origin::print, std::string(printed), false);
    return transcript;
  }
  std::size_t done = 0;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    const auto& [text, is_result, is_data] = pieces[i];
    transcript.append(printed.substr(done, starts[i] - done));
    done = starts[i] + text.size();
    if (is_yes_no && is_result && (text == "0" || text == "1")) {
      transcript.add_spelled(Origin::prompt, text == "1" ? "True" : "False", true);
    } else {
      transcript.add_spelled(is_result ? Origin::prompt : Origin::print, text, is_data);
    }
  }
  transcript.append(printed.substr(done));
  return transcript;
}

}  // namespace grader::python
