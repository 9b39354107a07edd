// Finds leaks in a program that is built with AddressSanitizer. That sanitizer's own search stops
// the program with ptrace, which the sandbox refuses and many machines do too.
//
// The sanitizer tells this file of every block that is allocated or freed. A block has leaked if no
// chain of pointers leads to it from a global, a thread-local or, on request, the stack.
//
// A C program may define its own `read` or `open`, so this file calls no function with such a name.

#include "leaks.hpp"

#include <dirent.h>
#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <vector>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*,
                                                                  std::size_t),
                                                         void (*)(const volatile void*));
extern "C" void* __libc_stack_end;
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

// NOLINTBEGIN(performance-no-int-to-ptr): following any word as a pointer is this file's job
namespace {

using Address = std::uintptr_t;

struct Block {
  Address start;
  Address end;
  std::size_t order;  ///< Counts allocations. Odd once the block is freed.
  Block* next_to_scan;
  bool is_reached;
  bool is_excused;  ///< It is never a leak, and nor is what it points to.
};

/// A log of allocations and frees, in memory of its own that no scan reads.
class Blocks {
 public:
  void record(const volatile void* pointer, std::size_t size, bool is_freed) {
    while (lock_.test_and_set(std::memory_order_acquire)) {
    }
    if (count_ == room_) {
      make_room();
    }
    if (count_ < room_) {
      const auto start = reinterpret_cast<Address>(pointer);
      order_ += 2;
      log_[count_++] = {start, start + std::max<std::size_t>(size, 1), order_ + (is_freed ? 1 : 0)};
    }
    lock_.clear(std::memory_order_release);
  }

  /// The blocks that have not been freed, by address. Empty if the log ever ran out of room.
  std::span<Block> live() {
    std::sort(log_, log_ + count_, [](const Block& a, const Block& b) {
      return a.start != b.start ? a.start < b.start : a.order < b.order;
    });
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count_; ++i) {
      if (log_[i].order % 2 == 0 && (i + 1 == count_ || log_[i + 1].start != log_[i].start)) {
        log_[kept++] = log_[i];
      }
    }
    count_ = kept;
    return {log_, is_incomplete_ ? 0 : count_};
  }

 private:
  static constexpr std::size_t max_blocks = std::size_t{1} << 26;

  void make_room() {
    if (log_ == nullptr) {
      void* pages = ::mmap(nullptr, max_blocks * sizeof(Block), PROT_READ | PROT_WRITE,
                           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
      log_ = pages == MAP_FAILED ? nullptr : static_cast<Block*>(pages);
    }
    if (is_incomplete_ || log_ == nullptr) {
      is_incomplete_ = true;
      return;
    }
    room_ = std::min(2 * live().size() + 65536, max_blocks);
    is_incomplete_ = count_ == room_;
  }

  std::atomic_flag lock_;
  Block* log_ = nullptr;
  std::size_t count_ = 0;
  std::size_t room_ = 0;
  std::size_t order_ = 0;
  bool is_incomplete_ = false;
};

constinit Blocks blocks;

/// An address in a form that no scan takes for a pointer.
struct Disguised {
  Address complement;
};

/// What hand_over() was given since the last search.
std::vector<Disguised>& handed_over() {
  static auto* const all = new std::vector<Disguised>;  // A search may follow static destructors.
  return *all;
}

void watch_blocks() {
  __sanitizer_install_malloc_and_free_hooks(
      [](const volatile void* pointer, std::size_t size) { blocks.record(pointer, size, false); },
      [](const volatile void* pointer) { blocks.record(pointer, 0, true); });
}

// This runs before shared libraries start, since their blocks may come to hold the only pointer to
// a later one. The constructor after it runs before those of the student's globals.
[[gnu::used, gnu::section(".preinit_array")]] void (*const start_watching)() = watch_blocks;

[[gnu::constructor(101)]] void excuse_libraries() {
  for (Block& block : blocks.live()) {
    block.is_excused = true;
  }
}

/// Marks the blocks that can be reached.
class ReachableBlocks {
 public:
  explicit ReachableBlocks(const void* live_stack) {
    for (Block& block : live_) {
      block.is_reached = false;
    }
    for (const Block& block : live_) {
      if (block.is_excused) {
        reach(block.start);
      }
    }
    scan_process();
    if (live_stack != nullptr) {
      scan_stack(reinterpret_cast<Address>(live_stack));
    }
    follow();
    for (const Disguised each : handed_over_) {
      excuse(block_at(~each.complement));
    }
    handed_over_.clear();
    for (Block& block : live_) {
      if (!block.is_reached && is_the_loaders(block)) {
        excuse(&block);
      }
    }
  }

  void excuse_all() {
    for (Block& block : live_) {
      excuse(&block);
    }
  }

  /// Returns a leaked block that did not merely leak along with another one, or null. A string in
  /// a lost node was allocated by the library, and the student needs to hear of the node.
  const Block* lost_block() {
    const Block* found = nullptr;
    for (const Block& block : live_) {
      if (!block.is_reached) {
        found = &block;
        reach(block.start);
        follow();
      }
    }
    return found;
  }

 private:
  Block* block_at(Address address) const {
    if (live_.empty() || address < live_.front().start || address > live_.back().end) {
      return nullptr;
    }
    Block& block = *--std::ranges::upper_bound(live_, address, {}, &Block::start);
    // A pointer just past the end counts: `new T[0]` gives one if T has a destructor.
    return address <= block.end ? &block : nullptr;
  }

  void reach(Address address) {
    if (Block* block = block_at(address); block != nullptr && !block->is_reached) {
      block->is_reached = true;
      block->next_to_scan = to_scan_;
      to_scan_ = block;
    }
  }

  /// Marks all that the marked blocks lead to.
  void follow() {
    while (const Block* block = to_scan_) {
      to_scan_ = block->next_to_scan;
      scan(block->start, block->end);
    }
  }

  void excuse(Block* block) {
    if (block != nullptr && !block->is_reached) {
      block->is_excused = true;
      reach(block->start);
      follow();
    }
  }

  template <class Visit>
  static void for_each_word(Address start, Address end, Visit visit) {
    constexpr Address word = sizeof(Address);
    for (Address at = (start + word - 1) / word * word; at + word <= end; at += word) {
      visit(*reinterpret_cast<const volatile Address*>(at));
    }
  }

  void scan(Address start, Address end) {
    for_each_word(start, end, [this](Address word) { reach(word); });
  }

  /// To detect a use after return, the sanitizer keeps some locals in frames outside the stack.
  void scan_stack(Address top) {
    void* const frames = __asan_get_current_fake_stack();
    for_each_word(top, reinterpret_cast<Address>(__libc_stack_end), [&](Address word) {
      reach(word);
      void* start = nullptr;
      void* end = nullptr;
      if (__asan_addr_is_in_fake_stack(frames, reinterpret_cast<void*>(word), &start, &end) !=
          nullptr) {
        scan(reinterpret_cast<Address>(start), reinterpret_cast<Address>(end));
      }
    });
  }

  void scan_process() {
    for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; ++key) {
      reach(reinterpret_cast<Address>(::pthread_getspecific(key)));
    }
    for (char** variable = environ; variable != nullptr && *variable != nullptr; ++variable) {
      reach(reinterpret_cast<Address>(*variable));
    }
    // The C library keeps some buffers, such as strerror's, in its record of the thread.
    if (thread_size_ != nullptr) {
      scan(::pthread_self(), ::pthread_self() + *thread_size_);
    }
    ::dl_iterate_phdr(
        [](dl_phdr_info* module, std::size_t /*size*/, void* search) {
          static_cast<ReachableBlocks*>(search)->scan_module(*module);
          return 0;
        },
        this);
  }

  void scan_module(const dl_phdr_info& module) {
    if (std::strstr(module.dlpi_name, "/libasan.") != nullptr ||
        std::strstr(module.dlpi_name, "/libubsan.") != nullptr) {
      return;  // Their tables are huge, and remember where blocks are.
    }
    for (const auto& segment : std::span(module.dlpi_phdr, module.dlpi_phnum)) {
      const Address start = module.dlpi_addr + segment.p_vaddr;
      const auto thread_locals = reinterpret_cast<Address>(module.dlpi_tls_data);
      if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
        scan(start, start + segment.p_memsz);
      } else if (segment.p_type == PT_TLS && thread_locals != 0) {
        scan(thread_locals, thread_locals + segment.p_memsz);
      }
      if (segment.p_type == PT_LOAD && module.dlpi_addr == ::getauxval(AT_BASE)) {
        loader_end_ = std::max(loader_end_, start + segment.p_memsz);
      }
    }
  }

  /// The loader keeps its pointers to a finished thread's memory where no scan looks.
  bool is_the_loaders(const Block& block) const {
    std::array<void*, 2> frames{};
    int thread = 0;
    __asan_get_alloc_stack(reinterpret_cast<void*>(block.start), frames.data(), frames.size(),
                           &thread);
    const auto caller = reinterpret_cast<Address>(frames[1]);
    return ::getauxval(AT_BASE) <= caller && caller < loader_end_;
  }

  // Allocating could rearrange the blocks. These two may allocate, so they come before `live_`.
  std::vector<Disguised>& handed_over_ = handed_over();
  const std::uint32_t* thread_size_ =
      static_cast<const std::uint32_t*>(::dlsym(RTLD_DEFAULT, "_thread_db_sizeof_pthread"));
  const std::span<Block> live_ = blocks.live();
  Block* to_scan_ = nullptr;
  Address loader_end_ = 0;
};

/// Whether the thread has not begun to exit. One that was just joined may still be listed.
bool is_running(const char* thread) {
  constexpr unsigned long exiting = 4;  // The kernel's PF_EXITING.
  constexpr int fields_before_flags = 7;
  std::array<char, 512> text{};
  std::snprintf(text.data(), text.size(), "/proc/self/task/%s/stat", thread);
  std::FILE* const file = std::fopen(text.data(), "re");
  if (file == nullptr) {
    return false;
  }
  text.at(std::fread(text.data(), 1, text.size() - 1, file)) = '\0';
  std::fclose(file);
  const char* field = std::strrchr(text.data(), ')');
  for (int i = 0; i < fields_before_flags && field != nullptr; ++i) {
    field = std::strchr(field + 1, ' ');
  }
  unsigned long flags = 0;
  if (field != nullptr) {
    std::from_chars(field + 1, &text.back(), flags);
  }
  return field != nullptr && (flags & exiting) == 0;
}

/// Whether the main thread is the only one. Another's stack may hold the only pointer to a block.
bool is_alone() {
  DIR* const threads = ::opendir("/proc/self/task");
  if (threads == nullptr) {
    return false;
  }
  bool alone = true;
  while (const dirent* entry = ::readdir(threads)) {
    const char* const name = &entry->d_name[0];
    int thread = 0;
    std::from_chars(name, name + std::strlen(name), thread);
    alone = alone && (thread == 0 || thread == ::getpid() || !is_running(name));
  }
  ::closedir(threads);
  return alone;
}

}  // namespace

namespace __grader {

bool report_leak(const void* live_stack) {
  const Block* const leak = is_alone() ? ReachableBlocks(live_stack).lost_block() : nullptr;
  if (leak == nullptr) {
    return false;
  }
  std::array<void*, 16> frames{};  // So few that the report fits in the end of standard error.
  int thread = 0;
  const std::size_t depth = __asan_get_alloc_stack(reinterpret_cast<void*>(leak->start),
                                                   frames.data(), frames.size(), &thread);
  std::fputs("\nERROR: leak\n", stderr);
  for (std::size_t i = 0; i < depth; ++i) {
    std::fprintf(stderr, "    #%zu %p\n", i, frames.at(i));
  }
  std::fflush(stderr);
  return true;
}

void excuse_leaks() {
  if (is_alone()) {
    ReachableBlocks(nullptr).excuse_all();
  }
}

void hand_over(const void* pointer) {
  handed_over().push_back({~reinterpret_cast<Address>(pointer)});
}

}  // namespace __grader
// NOLINTEND(performance-no-int-to-ptr)
