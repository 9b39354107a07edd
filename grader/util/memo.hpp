#pragma once

#include <map>
#include <mutex>
#include <optional>

namespace grader {

/// A thread-safe map that computes each value once, when it is first asked for. Computing a value
/// blocks only the threads that ask for the same key.
template <class Key, class Value>
class Memo {
 public:
  template <class Make>
  const Value& get(const Key& key, Make make) const {
    std::unique_lock all(mutex_);
    Computed& slot = slots_[key];
    all.unlock();
    const std::scoped_lock one(slot.mutex);
    if (!slot.value) {
      slot.value.emplace(make());
    }
    return *slot.value;
  }

 private:
  struct Computed {
    std::mutex mutex;
    std::optional<Value> value;
  };

  mutable std::mutex mutex_;
  mutable std::map<Key, Computed> slots_;
};

}  // namespace grader
