#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

#include "state.hpp"

// Defined only in a program that has AddressSanitizer.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" [[gnu::weak]] void __asan_init();

namespace __grader {
namespace {

/// Fills memory that holds no argument. It is neither a terminator nor a likely number.
constexpr char filler = '~';

/// A process may have only so many mappings, and the student's own allocations need some.
constexpr int max_mappings = 1000;
int mappings = 0;

struct Mapping {
  char* start;
  Size size;
};

void unmap(void* erased) {
  const auto* mapping = static_cast<Mapping*>(erased);
  ::munmap(mapping->start, mapping->size);
  --mappings;
  delete mapping;
}

char* copy_with_room(const Text& text, Size room) {
  auto* copy = static_cast<char*>(guarded_memory(text.size + 1 + room));
  std::memcpy(copy, text.data, text.size);
  copy[text.size] = '\0';
  copy[text.size + room] = '\0';
  return copy;
}

}  // namespace

void* guarded_memory(Size size) {
  // The sanitizer guards the heap itself, and explains an overrun there better.
  if (__asan_init != nullptr || mappings == max_mappings) {
    void* block = ::operator new(size);
    destroy_later(block, [](void* erased) { ::operator delete(erased); });
    return std::memset(block, filler, size);
  }
  const auto page = static_cast<Size>(::sysconf(_SC_PAGESIZE));
  const Size usable = (size / page + 1) * page;
  void* memory =
      ::mmap(nullptr, usable + page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) {
    throw std::bad_alloc();
  }
  auto* start = static_cast<char*>(std::memset(memory, filler, usable));
  ++mappings;
  destroy_later(new Mapping{start, usable + page}, unmap);
  ::mprotect(start + usable, page, PROT_NONE);
  return start + usable - size;
}

const char* read_c_string(const Node* node) {
  return copy_with_room(read_text(node), 0);
}

char* buffer_argument(const Node* arguments, Size position) {
  constexpr Size least_room = 4096;
  const Size room = least_room + 4 * reinterpret_cast<const Json*>(arguments)->dump().size();
  char* buffer = copy_with_room(read_text(item_at(arguments, position)), room);
  watch_argument(position, buffer, [](void* erased) {
    const auto* text = static_cast<const char*>(erased);
    write_text({text, std::strlen(text)});
  });
  return buffer;
}

int argument_length(Size position) {
  return static_cast<int>(count_items(item_at(current_call().arguments, position)));
}

}  // namespace __grader
