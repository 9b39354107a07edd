#include "grader/lang/cpp/build/symbols.hpp"

#include <cxxabi.h>
#include <gelf.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <map>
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

/// Strips `_Z` and the marks of nesting and constness, so the name starts at its outermost scope.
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
    } else if (depth == 0 && (letter == ':' || letter == ' ')) {
      name.clear();
    } else if (depth == 0) {
      name += letter;
    }
  }
  return name;
}

struct ElfFile {
  explicit ElfFile(const fs::path& file) : bytes(read_file(file, std::size_t{256} << 20)) {
    [[maybe_unused]] static const auto version = elf_version(EV_CURRENT);
    elf.reset(elf_memory(bytes.data(), bytes.size()));
  }

  std::string bytes;
  std::unique_ptr<Elf, decltype(&elf_end)> elf{nullptr, &elf_end};
};

/// Calls `visit` with the header and the data of each section of that type.
template <class Visit>
void for_each_section(Elf* elf, GElf_Word type, Visit visit) {
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    if (GElf_Shdr header{}; gelf_getshdr(section, &header) != nullptr && header.sh_type == type) {
      visit(header, elf_getdata(section, nullptr));
    }
  }
}

/// Calls `visit` with the number, the entry and the name of each symbol whose name can be read.
template <class Visit>
void for_each_symbol(Elf* elf, Visit visit) {
  for_each_section(elf, SHT_SYMTAB, [&](const GElf_Shdr& header, Elf_Data* table) {
    GElf_Sym entry{};
    for (int i = 0; gelf_getsym(table, i, &entry) != nullptr; ++i) {
      if (const char* name = elf_strptr(elf, header.sh_link, entry.st_name)) {
        visit(static_cast<std::size_t>(i), entry, name);
      }
    }
  });
}

/// Calls `visit` with each relocation, after the header of the section that lists it.
template <class Visit>
void for_each_relocation(Elf* elf, Visit visit) {
  for_each_section(elf, SHT_RELA, [&](const GElf_Shdr& header, Elf_Data* table) {
    GElf_Rela entry{};
    for (int i = 0; gelf_getrela(table, i, &entry) != nullptr; ++i) {
      visit(header, entry);
    }
  });
}

}  // namespace

bool Symbol::is_reserved() const {
  const std::string_view name = mangled.starts_with("_Z") ? outermost(mangled) : mangled;
  const auto letters = name.substr(std::min(name.find_first_not_of("0123456789"), name.size()));
  // Not every `__` name is reserved here: students who know Python name their helpers that way.
  constexpr std::array prefixes = {"__grader", "__gnu_", "__gthread", "__cxx", "__pstl"};
  return std::ranges::any_of(prefixes,
                             [&](const char* each) { return letters.starts_with(each); }) ||
         (mangled.starts_with("_Z") && name.starts_with('S'));
}

bool Symbol::is_special_member() const {
  const auto ends_in = [](std::string_view name, std::initializer_list<std::string_view> endings) {
    return std::ranges::any_of(endings, [&](std::string_view end) { return name.ends_with(end); });
  };
  // The parameter's class has been named already, and so is abbreviated to S_, S0_ and so on.
  return ends_in(mangled, {"D0Ev", "D1Ev", "D2Ev"}) ||
         (mangled.ends_with('_') && ends_in(mangled.substr(0, mangled.rfind('S')),
                                            {"C1ERK", "C2ERK", "aSERK", "C1EO", "C2EO", "aSEO"}));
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

std::vector<UnresolvedUse> read_unresolved_uses(const fs::path& program) {
  constexpr std::size_t max_uses = 200;
  const ElfFile file(program);
  Elf* const elf = file.elf.get();
  std::map<std::size_t, std::string> unresolved;  // By symbol number.
  for_each_symbol(elf, [&](std::size_t number, const GElf_Sym& entry, const char* name) {
    // A shared library's symbols are undefined here too, but unlike missing ones have a type.
    const int type = GELF_ST_TYPE(entry.st_info);
    if (entry.st_shndx == SHN_UNDEF && GELF_ST_BIND(entry.st_info) == STB_GLOBAL &&
        (type == STT_NOTYPE || type == STT_TLS)) {
      unresolved[number] = name;
    }
  });
  std::map<std::uint64_t, const std::string*> names;
  for_each_relocation(elf, [&](const GElf_Shdr& header, const GElf_Rela& entry) {
    const bool is_the_loaders = (header.sh_flags & SHF_ALLOC) != 0;
    const auto used = unresolved.find(GELF_R_SYM(entry.r_info));
    if (!is_the_loaders && used != unresolved.end()) {
      names[entry.r_offset] = &used->second;
    }
  });
  std::vector<UnresolvedUse> uses;
  for (auto use = names.begin(); use != names.end() && uses.size() < max_uses; ++use) {
    const std::string& mangled = *use->second;
    const std::string plain = mangled.starts_with("_Z") ? demangle(mangled) : "";
    uses.push_back({plain.empty() ? mangled : plain, mangled, use->first});
  }
  return uses;
}

std::vector<Symbol> read_symbols(const fs::path& file) {
  using SectionOffset = std::pair<GElf_Word, GElf_Addr>;  // A section, and an offset in it.
  const ElfFile opened(file);
  Elf* const elf = opened.elf.get();
  std::vector<Symbol> symbols;
  // The values of both maps are positions in `symbols`.
  std::map<std::size_t, std::size_t> undefined;  // By symbol number in the file.
  std::map<SectionOffset, std::size_t> starts;
  for_each_symbol(elf, [&](std::size_t number, const GElf_Sym& entry, const char* name) {
    if (*name == '\0' || GELF_ST_TYPE(entry.st_info) == STT_FILE) {
      return;
    }
    if (entry.st_shndx == SHN_UNDEF) {
      undefined[number] = symbols.size();
    } else if (entry.st_size > 0) {
      starts[{entry.st_shndx, entry.st_value}] = symbols.size();
    }
    symbols.push_back({.mangled = name,
                       .address = entry.st_value,
                       .size = entry.st_size,
                       .is_defined = entry.st_shndx != SHN_UNDEF,
                       .is_function = GELF_ST_TYPE(entry.st_info) == STT_FUNC,
                       .is_exported = GELF_ST_BIND(entry.st_info) != STB_LOCAL,
                       .is_strong = GELF_ST_BIND(entry.st_info) == STB_GLOBAL});
  });
  if (GElf_Ehdr head{}; gelf_getehdr(elf, &head) == nullptr || head.e_type != ET_REL) {
    return symbols;
  }
  for_each_relocation(elf, [&](const GElf_Shdr& header, const GElf_Rela& entry) {
    const auto used = undefined.find(GELF_R_SYM(entry.r_info));
    auto user = starts.upper_bound(SectionOffset{header.sh_info, entry.r_offset});
    if (used != undefined.end() && user != starts.begin() &&
        (--user)->first.first == header.sh_info) {
      symbols[used->second].users.insert(user->second);
    }
  });
  return symbols;
}

}  // namespace grader
