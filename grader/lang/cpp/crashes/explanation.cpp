#include "grader/lang/cpp/crashes/explanation.hpp"

#include <algorithm>
#include <map>

#include "grader/lang/cpp/build/quotation.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/text.hpp"

namespace grader::crashes {
namespace {

Message at(const Location& place, const LocatedReport& located, const std::string& kind,
           Blanks blanks = {}) {
  blanks.merge(quote(*find_file(located.files, place.file), place.position));
  blanks.erase("caret");
  return {"cause." + kind, std::move(blanks)};
}

std::optional<Item> function_at(const Location& place, const LocatedReport& located) {
  for (Item& item : outline(find_file(located.files, place.file)->text)) {
    if (item.body && item.start.line <= place.position.line &&
        place.position.line <= item.end.line) {
      return std::move(item);
    }
  }
  return std::nullopt;
}

/// Describes a recursion by its whole cycle, since the call that overflows the stack is arbitrary.
Message stack_overflow(const LocatedReport& located) {
  constexpr int min_repeats = 4;
  constexpr std::size_t max_names = 4;
  std::map<std::pair<std::string, int>, int> repeats;
  for (const Location& place : located.stack) {
    ++repeats[{place.file, place.position.line}];
  }
  std::vector<Location> cycle;
  std::vector<std::string> names;
  for (const auto& [line, count] : repeats) {
    if (count < min_repeats || names.size() == max_names) {
      continue;
    }
    cycle.push_back({line.first, {line.second, 0}});
    const auto function = function_at(cycle.back(), located);
    if (function && std::ranges::count(names, function->name) == 0) {
      names.push_back(function->name);
    }
  }
  if (cycle.empty()) {
    return at(located.stack.front(), located, "large_frame");
  }
  return at(cycle.front(), located, names.size() > 1 ? "mutual_recursion" : "recursion",
            {{"functions", join(names, ", ")}});
}

Message uncaught_exception(const LocatedReport& located, const Attempt& attempt) {
  const Blanks known = attempt.stopped.value_or(Message{}).blanks;
  if (!known.contains("exception")) {
    return at(located.stack.front(), located, "thrown");
  }
  const SanitizerReport meaning =
      read_exception(known.at("exception")).value_or(SanitizerReport{"exception"});
  Message message = at(located.stack.front(), located, meaning.kind, meaning.numbers);
  message.blanks.insert(known.begin(), known.end());
  return message;
}

std::optional<Message> describe(const LocatedReport& located, const Attempt& attempt) {
  const std::string& kind = located.report.kind;
  if (located.stack.empty() && kind == "freed" && !located.freed_by.empty()) {
    return at(located.freed_by.front(), located, "freed_early");
  }
  if (located.stack.empty()) {
    // No student's function was running, so the harness was reading a value that one left behind.
    const bool is_dangling = kind == "null" || kind == "local" || kind == "freed";
    const bool is_test = attempt.step != nullptr && attempt.step->is_in_code();
    return is_dangling ? std::optional(Message{is_test ? "cause.used_by_test" : "cause.result"})
                       : std::nullopt;
  }
  if (kind == "leak") {
    return std::nullopt;  // A leak stops nothing.
  }
  if (kind == "stack") {
    return stack_overflow(located);
  }
  if (kind == "exception") {
    return uncaught_exception(located, attempt);
  }
  if (kind == "no_return") {
    const auto function = function_at(located.stack.front(), located);
    return at(located.stack.front(), located, kind,
              {{"function", function ? function->name : "?"}});
  }
  if (kind == "freed" && !located.freed_by.empty()) {
    const Location& freed = located.freed_by.front();
    return at(located.stack.front(), located, "freed_at",
              {{"freed", freed.file + ":" + std::to_string(freed.position.line)}});
  }
  Message message = at(located.stack.front(), located, kind, located.report.numbers);
  // When code returns a reference to a local variable, GCC returns a null reference instead.
  if (const auto returned = find_phrase(message.blanks.at("code"), "return {value};");
      kind == "null" && returned && is_identifier(returned->at("value"))) {
    message.key = "cause.returns_local";
  }
  return message;
}

/// Whether what the second run found would end a run in the way that the first one ended.
bool accounts_for(const std::string& kind, const Message& found, Cause ending) {
  if (kind == "stack") {
    // A huge array skips so far past the stack's end that it looks like any other bad access.
    return ending == Cause::stack_overflow ||
           (ending == Cause::bad_access && cause_of(found) == Cause::large_frame);
  }
  if (kind == "exception" || kind == "abort") {
    return ending == Cause::aborted || (kind == "exception" && ending == Cause::exception);
  }
  if (ending == Cause::division) {
    return kind == "division";
  }
  return ending != Cause::exception && ending != Cause::stack_overflow;
}

/// Removes what the libraries print as they abort, since the explanation replaces it.
std::string without_last_words(std::string_view standard_error, const Message& explanation) {
  std::string kept;
  for (const auto line : lines_of(standard_error)) {
    if (line.starts_with("terminate called after") && cause_of(explanation) != Cause::thrown) {
      break;
    }
    if (!find_phrase(line, ": Assertion ") && !line.starts_with("free(): ") &&
        !line.starts_with("double free or corruption") && !line.starts_with("munmap_chunk(): ")) {
      kept.append(line).append("\n");
    }
  }
  return kept;
}

}  // namespace

void Explanation::add_to(Attempt& attempt) const {
  if (is_the_crash) {
    attempt.stopped = message;
    attempt.standard_error = without_last_words(attempt.standard_error, message);
  } else {
    attempt.hints.insert(attempt.hints.begin(), message);
  }
}

std::optional<Explanation> explain(const LocatedReport& located, const Attempt& attempt) {
  const auto message = describe(located, attempt);
  if (!message) {
    return std::nullopt;
  }
  if (located.is_same_step && attempt.verdict == Verdict::runtime_error &&
      accounts_for(located.report.kind, *message, attempt.cause())) {
    return Explanation{*message, true};
  }
  // These need not be errors: a step may expect the exception, and sanitizers use extra stack.
  const std::string& kind = located.report.kind;
  if (kind == "stack" || kind == "exception" || kind == "abort") {
    return std::nullopt;
  }
  return Explanation{*message, false};
}

}  // namespace grader::crashes
