#include "grader/lang/cpp/crashes/report.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <span>

#include "grader/util/text.hpp"

namespace grader::crashes {
namespace {

using Sign = std::pair<std::string_view, std::string_view>;

constexpr std::size_t max_frames = 256;
constexpr std::size_t max_lines_before_report = 30;

/// A phrase, and the kind of crash that it shows. The first match is used.
constexpr auto report_signs = std::to_array<Sign>({
    {"ERROR: uncaught exception", "exception"},
    {"ERROR: leak", "leak"},
    {"ERROR: failed assertion: the index is {index} and the size {size}.", "index"},
    // UndefinedBehaviorSanitizer
    {"runtime error: index {index} out of bounds for type '{}[{size}]", "index"},
    {"runtime error: division by zero", "division"},
    {"runtime error: execution reached the end of a value-returning", "no_return"},
    {"runtime error: variable length array bound evaluates to non-positive", "size"},
    {"runtime error: {} null pointer", "null"},
    // AddressSanitizer
    {"AddressSanitizer: stack-overflow", "stack"},
    {"AddressSanitizer: heap-use-after-free", "freed"},
    {"AddressSanitizer: stack-use-after-", "local"},
    {"AddressSanitizer: attempting double-free", "double_free"},
    {"AddressSanitizer: attempting free on address", "bad_free"},
    {"AddressSanitizer: alloc-dealloc-mismatch", "mismatched_free"},
    {"AddressSanitizer: {}-buffer-", "outside"},
    {"AddressSanitizer: SEGV{}address points to the zero page", "null"},
    {"AddressSanitizer: SEGV", "wild"},
    {"AddressSanitizer: FPE", "division"},
    {"AddressSanitizer: ILL", "no_return"},
    // The library's debug mode and assertions
    {"container with out-of-bounds index {index}, but container only holds {size} ", "index"},
    {"attempt to access an element in an empty container", "empty"},
    {"Error: attempt to {}singular", "stale"},
    {"Error: attempt to {}past-the-end iterator", "end"},
    {"Error: attempt to {}falls outside its valid range", "outside"},
    {"Error: attempt to decrement", "outside"},
    {"Error: comparison doesn't meet irreflexive", "comparison"},
    {"/c++/{}size()' failed", "outside"},
    {"/c++/{}empty()' failed", "empty"},
    {"/c++/{}_M_is_engaged()' failed", "optional"},
    {"/c++/{}Assertion '{} != nullptr' failed", "null"},
    {"/c++/{}Assertion 'get() != pointer()' failed", "null"},
    {"Assertion `{}' failed", "assert"},
    {"terminate called after throwing", "exception"},
    {"AddressSanitizer: ABRT", "abort"},
});

constexpr auto exception_signs = std::to_array<Sign>({
    {"::substr: __pos (which is {index}) > {}size{} (which is {size})", "substring"},
    {": __n (which is {index}) >= {} (which is {size})", "index"},
    {"std::out_of_range{}map::at", "key"},
    {"std::out_of_range{}_Map_base::at", "key"},
    {"std::invalid_argument: sto", "number"},
    {"std::length_error{}max_size()", "size"},
    {"std::length_error{}basic_string::_M_", "size"},
    {"std::bad_array_new_length", "size"},
    {"std::bad_optional_access", "optional"},
    {"std::logic_error{}construction from null", "null"},
});

/// Converts a number back to signed: the library prints a student's -1 as 18446744073709551615.
std::optional<std::string> as_signed(std::string_view text) {
  const bool is_negative = text.starts_with('-');
  text.remove_prefix(is_negative ? 1 : 0);
  std::uint64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) {
    return std::nullopt;
  }
  return std::to_string(static_cast<std::int64_t>(is_negative ? 0 - number : number));
}

std::optional<SanitizerReport> classify(std::string_view text, std::span<const Sign> signs) {
  for (const auto& [phrase, kind] : signs) {
    auto blanks = find_phrase(text, phrase);
    if (!blanks) {
      continue;
    }
    for (auto& [name, value] : *blanks) {
      const auto number = as_signed(value);
      if (!number) {
        return SanitizerReport{.kind = "outside"};
      }
      value = *number;
    }
    const bool is_empty = kind == "index" && blanks->at("size") == "0";
    return SanitizerReport{is_empty ? "empty" : std::string(kind), *std::move(blanks)};
  }
  return std::nullopt;
}

/// The address in a line such as `    #3 0x4022a0  (program+0x4022a0)`.
std::optional<std::uint64_t> frame_address(std::string_view line) {
  const std::size_t at = line.find(" 0x");
  std::uint64_t address = 0;
  if (!line.starts_with("    #") || at == std::string_view::npos ||
      std::from_chars(line.data() + at + 3, line.data() + line.size(), address, 16).ec !=
          std::errc()) {
    return std::nullopt;
  }
  return address;
}

using Lines = std::span<const std::string_view>;

Lines::iterator first_frame(Lines lines) {
  return std::ranges::find_if(lines, [](auto line) { return frame_address(line).has_value(); });
}

SanitizerReport::Stack first_stack(Lines lines) {
  SanitizerReport::Stack stack;
  for (auto line = first_frame(lines); line != lines.end() && stack.size() < max_frames; ++line) {
    const auto address = frame_address(*line);
    if (!address) {
      break;
    }
    stack.push_back(*address);
  }
  return stack;
}

bool starts_report(std::string_view line) {
  return line == "ERROR: uncaught exception" || line == "ERROR: leak" ||
         line.starts_with("ERROR: failed assertion: ") ||
         find_phrase(line, "==ERROR: AddressSanitizer: ") || find_phrase(line, ": runtime error: ");
}

/// Joins the lines, since the library may break a message in the middle of a phrase.
std::string as_one_line(Lines lines) {
  std::string text;
  for (const auto line : lines) {
    text.append(trim(line)).append(" ");
  }
  return text;
}

}  // namespace

std::vector<std::string> report_environment() {
  // The program cannot start a symbolizer, and the leak check needs ptrace. The value 2 keeps the
  // harness from replacing a signal handler.
  return {
      "ASAN_OPTIONS=symbolize=0:detect_leaks=0:handle_segv=2:handle_abort=2:print_legend=0:"
      "detect_stack_use_after_return=1:new_delete_type_mismatch=0:quarantine_size_mb=32",
      "UBSAN_OPTIONS=symbolize=0:print_stacktrace=1"};
}

std::optional<SanitizerReport> read_report(std::string_view standard_error) {
  const auto all = lines_of(standard_error);
  const auto last = std::find_if(all.rbegin(), all.rend(), starts_report);
  if (last == all.rend()) {
    return std::nullopt;
  }
  const auto start = static_cast<std::size_t>(all.rend() - last) - 1;
  const Lines lines = Lines(all).subspan(start);
  // A program prints its reason for aborting before the report starts.
  const bool aborted = find_phrase(lines.front(), "AddressSanitizer: ABRT").has_value();
  std::size_t earlier = 0;
  while (aborted && earlier < std::min(start, max_lines_before_report) &&
         !frame_address(all[start - earlier - 1])) {
    ++earlier;
  }
  const auto heading = static_cast<std::size_t>(first_frame(lines) - lines.begin());
  const std::string text = as_one_line(Lines(all).subspan(start - earlier, earlier + heading));
  auto report = classify(text, report_signs);
  if (!report) {
    return std::nullopt;
  }
  if (const auto thrown = find_phrase(text, "an instance of '{type}' what():  {what} Address")) {
    report = read_exception(thrown->at("type") + ": " + thrown->at("what")).value_or(*report);
  }
  report->stack = first_stack(lines);
  const auto freed =
      std::ranges::find_if(lines, [](auto line) { return line.starts_with("freed by thread"); });
  report->freed_by = first_stack({freed, lines.end()});
  return report;
}

std::optional<SanitizerReport> read_exception(std::string_view exception) {
  return classify(exception, exception_signs);
}

}  // namespace grader::crashes
