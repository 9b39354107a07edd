#include "grader/lang/cpp/build/footprint.hpp"

#include <algorithm>
#include <array>

#include "grader/util/text.hpp"

namespace grader {
namespace {

/// Mostly functions that the compiler calls implicitly.
constexpr std::array harmless_prefixes = {
    "__cxa_",   "__cyg_profile_", "__dso_", "__dynamic_cast", "__gxx_",
    "_Unwind_", "__stack_chk_",   "strto",  "__ctype_",       "__assert_fail"};

constexpr std::string_view harmless_names =
    "_GLOBAL_OFFSET_TABLE_ __errno_location __libc_single_threaded abort abs atof atoi atol atoll "
    "calloc ceil cos exit exp fabs floor fmod free hypot isalnum isalpha isdigit islower "
    "ispunct isspace isupper labs llabs log log10 log2 logl malloc memchr memcmp memcpy memmove "
    "memset nextafter pow printf putchar puts qsort rand realloc round sin snprintf sqrt srand "
    "strchr strcmp strcpy strlen strncmp strstr tan time tolower toupper vsnprintf";

/// The parts of the C++ library that reach outside the process's memory.
constexpr std::array outreaching_words = {"filebuf", "filesystem", "fstream", "basic_file",
                                          "thread"};

bool is_harmless(const Symbol& symbol) {
  const std::string& name = symbol.mangled;
  if (name.starts_with("_Z")) {
    return std::ranges::none_of(
        outreaching_words, [&](const char* word) { return name.find(word) != std::string::npos; });
  }
  static const auto names = split(harmless_names, ' ');
  return std::ranges::count(names, name) > 0 ||
         std::ranges::any_of(harmless_prefixes,
                             [&](const char* each) { return name.starts_with(each); });
}

}  // namespace

bool stays_in_memory(const std::vector<Symbol>& object) {
  return std::ranges::all_of(
      object, [](const Symbol& symbol) { return symbol.is_defined || is_harmless(symbol); });
}

}  // namespace grader
