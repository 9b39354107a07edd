#pragma once

#include <map>
#include <mutex>
#include <optional>

namespace grader {

/// Values that are each made once, when first asked for. Making one holds up only the threads that
/// want the same one.
template <class Key, class Value>
class Memo {
 public:
  template <class Make>
  const Value& get(const Key& key, Make make) const {
    std::unique_lock all(mutex_);
    Slot& slot = slots_[key];
    all.unlock();
    const std::scoped_lock one(slot.mutex);
    if (!slot.value) {
      slot.value.emplace(make());
    }
    return *slot.value;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<Value> value;
  };

  mutable std::mutex mutex_;
  mutable std::map<Key, Slot> slots_;
};

}  // namespace grader
