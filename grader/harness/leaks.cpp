// Finds leaks in a program that is built with AddressSanitizer. That sanitizer's own search stops
// the program with ptrace, which the sandbox refuses and many machines do too.
//
// The sanitizer tells this file of every block that is allocated or freed. A block has leaked if no
// chain of pointers leads to it from a global, a thread-local or, on request, the stack.

#include "leaks.hpp"

#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <span>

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

// This runs before the constructors of the student's globals.
[[gnu::constructor(101)]] void watch_blocks() {
  __sanitizer_install_malloc_and_free_hooks(
      [](const volatile void* pointer, std::size_t size) { blocks.record(pointer, size, false); },
      [](const volatile void* pointer) { blocks.record(pointer, 0, true); });
}

/// Marks the blocks that can be reached.
class Search {
 public:
  const std::span<Block> live = blocks.live();

  void start_from(Address start, Address end) {
    scan(start, end);
    while (const Block* block = to_scan_) {
      to_scan_ = block->next_to_scan;
      scan(block->start, block->end);
    }
  }

  void start_from(const dl_phdr_info& module) {
    if (std::strstr(module.dlpi_name, "libasan") != nullptr) {
      return;  // It remembers where every block is.
    }
    for (const auto& segment : std::span(module.dlpi_phdr, module.dlpi_phnum)) {
      const Address start = module.dlpi_addr + segment.p_vaddr;
      const auto thread_locals = reinterpret_cast<Address>(module.dlpi_tls_data);
      if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) != 0) {
        start_from(start, start + segment.p_memsz);
      } else if (segment.p_type == PT_TLS && thread_locals != 0) {
        start_from(thread_locals, thread_locals + segment.p_memsz);
      }
      if (segment.p_type == PT_LOAD && module.dlpi_addr == ::getauxval(AT_BASE)) {
        loader_end_ = std::max(loader_end_, start + segment.p_memsz);
      }
    }
  }

  /// The loader keeps its pointers to a finished thread's memory where no scan looks.
  bool is_in_loader(const void* code) const {
    const auto address = reinterpret_cast<Address>(code);
    return ::getauxval(AT_BASE) <= address && address < loader_end_;
  }

  void reach(Address address) {
    auto after = std::ranges::upper_bound(live, address, {}, &Block::start);
    // A pointer just past the end counts: `new T[0]` gives one if T has a destructor.
    if (after != live.begin() && address <= (--after)->end && !after->is_reached) {
      after->is_reached = true;
      after->next_to_scan = to_scan_;
      to_scan_ = &*after;
    }
  }

 private:
  void scan(Address start, Address end) {
    constexpr Address word = sizeof(Address);
    for (Address at = (start + word - 1) / word * word; at + word <= end; at += word) {
      reach(*reinterpret_cast<const volatile Address*>(at));
    }
  }

  Block* to_scan_ = nullptr;
  Address loader_end_ = 0;
};

/// Another thread's stack and registers may hold the only pointer to a block.
bool has_other_threads() {
  std::array<char, 4096> status{};
  const int file = ::open("/proc/self/status", O_RDONLY | O_CLOEXEC);
  const bool was_read = ::read(file, status.data(), status.size() - 1) > 0;
  ::close(file);
  return was_read && std::strstr(status.data(), "Threads:\t1\n") == nullptr;
}

}  // namespace

namespace __grader {

bool report_leak(const void* live_stack) {
  if (has_other_threads()) {
    return false;
  }
  Search search;
  for (pthread_key_t key = 0; key < PTHREAD_KEYS_MAX; ++key) {
    search.reach(reinterpret_cast<Address>(::pthread_getspecific(key)));
  }
  ::dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t /*size*/, void* state) {
        static_cast<Search*>(state)->start_from(*module);
        return 0;
      },
      &search);
  if (live_stack != nullptr) {
    search.start_from(reinterpret_cast<Address>(live_stack),
                      reinterpret_cast<Address>(__libc_stack_end));
  }

  std::ranges::sort(search.live, {}, &Block::order);
  for (const Block& block : search.live) {
    std::array<void*, 32> frames{};
    int thread = 0;
    const std::size_t depth = block.is_reached
                                  ? 0
                                  : __asan_get_alloc_stack(reinterpret_cast<void*>(block.start),
                                                           frames.data(), frames.size(), &thread);
    if (!block.is_reached && !search.is_in_loader(frames[1])) {
      ::dprintf(STDERR_FILENO, "\nERROR: leak\n");
      for (std::size_t i = 0; i < depth; ++i) {
        ::dprintf(STDERR_FILENO, "    #%zu %p\n", i, frames.at(i));
      }
      return true;
    }
  }
  return false;
}

}  // namespace __grader
// NOLINTEND(performance-no-int-to-ptr)
