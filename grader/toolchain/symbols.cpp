#include "grader/toolchain/symbols.hpp"

#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <memory>

#include "grader/util/files.hpp"

namespace grader {
namespace {

/// The demangler refuses names much longer than this, and may take very long over crafted ones.
constexpr std::size_t max_demangled = 1000;

std::string demangle(const std::string& mangled) {
  const std::unique_ptr<char, decltype(&std::free)> text(
      mangled.size() > max_demangled
          ? nullptr
          : abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr),
      &std::free);
  return text ? text.get() : "";
}

/// A mangled name from its outermost scope on: without _Z and the marks of nesting and constness.
std::string_view outermost(std::string_view mangled) {
  return mangled.substr(std::min(mangled.find_first_not_of("ZLNrVKRO", 2), mangled.size()));
}

/// Reads the leading `3std4sort`-like names, as far as the first template arguments.
std::vector<std::string> leading_names(std::string_view rest, bool nested) {
  std::vector<std::string> names;
  if (rest.starts_with("St")) {
    names.emplace_back("std");
    rest.remove_prefix(2);
  }
  while (!rest.empty() && std::isdigit(static_cast<unsigned char>(rest.front())) != 0) {
    char* digits_end = nullptr;
    const std::size_t length = std::strtoul(rest.data(), &digits_end, 10);
    rest.remove_prefix(static_cast<std::size_t>(digits_end - rest.data()));
    names.emplace_back(rest.substr(0, length));
    rest.remove_prefix(names.back().size());
    if (!nested) {
      break;
    }
  }
  return names;
}

/// The last name before the parameters in `void std::list<int>::sort<F>(F)`.
std::string member_name(std::string_view demangled) {
  std::string name;
  int depth = 0;
  for (const char letter : demangled) {
    if (depth == 0 && (letter == '(' || name == "operator")) {
      break;
    }
    if (letter == '<' || letter == '[' || letter == '>' || letter == ']') {
      depth += letter == '<' || letter == '[' ? 1 : -1;
    } else if (depth == 0) {
      name = letter == ':' || letter == ' ' ? "" : name + letter;
    }
  }
  return name;
}

}  // namespace

bool Symbol::is_reserved() const {
  const std::string_view name = mangled.starts_with("_Z") ? outermost(mangled) : mangled;
  const auto letters = name.substr(std::min(name.find_first_not_of("0123456789"), name.size()));
  // Not every name with two underscores: students who come from Python give them to helpers.
  constexpr std::array prefixes = {"__grader", "__gnu_", "__gthread", "__cxx", "__pstl"};
  return std::ranges::any_of(prefixes,
                             [&](const char* each) { return letters.starts_with(each); }) ||
         (mangled.starts_with("_Z") && name.starts_with('S'));
}

std::vector<std::string> Symbol::path() const {
  if (!mangled.starts_with("_Z")) {
    return {mangled.substr(0, mangled.find('@'))};
  }
  const auto rest = outermost(mangled);
  const bool nested = mangled.find('N') < mangled.size() - rest.size();
  auto names = leading_names(rest, nested);
  if (nested) {
    // A member of a class template comes after that template's arguments.
    if (auto last = member_name(demangle(mangled));
        !last.empty() && last != "operator" && (names.empty() || last != names.back())) {
      names.push_back(std::move(last));
    }
  }
  std::erase_if(names, [](const std::string& name) {
    return name == "__cxx11" || name == "_V2" || name.starts_with("_GLOBAL__N");
  });
  // The algorithms of std::ranges are objects: ranges::sort is ranges::__sort_fn::operator().
  if (!names.empty() && names.back().starts_with("__") && names.back().ends_with("_fn")) {
    names.back() = names.back().substr(2, names.back().size() - 5);
  }
  return names;
}

std::vector<Symbol> read_symbols(const fs::path& file) {
  [[maybe_unused]] static const auto version = elf_version(EV_CURRENT);
  std::string bytes = read_file(file);
  const std::unique_ptr<Elf, decltype(&elf_end)> elf(elf_memory(bytes.data(), bytes.size()),
                                                     &elf_end);
  std::vector<Symbol> symbols;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf.get(), section)) != nullptr;) {
    GElf_Shdr header{};
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) {
      continue;
    }
    Elf_Data* table = elf_getdata(section, nullptr);
    GElf_Sym entry{};
    for (int i = 0; gelf_getsym(table, i, &entry) != nullptr; ++i) {
      const char* name = elf_strptr(elf.get(), header.sh_link, entry.st_name);
      if (name != nullptr && *name != '\0' && GELF_ST_TYPE(entry.st_info) != STT_FILE) {
        symbols.push_back({.mangled = name,
                           .address = entry.st_value,
                           .size = entry.st_size,
                           .is_defined = entry.st_shndx != SHN_UNDEF,
                           .is_function = GELF_ST_TYPE(entry.st_info) == STT_FUNC,
                           .is_exported = GELF_ST_BIND(entry.st_info) != STB_LOCAL});
      }
    }
  }
  return symbols;
}

}  // namespace grader
