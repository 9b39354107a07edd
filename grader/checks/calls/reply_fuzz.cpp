// A libFuzzer target, built by scripts/fuzz. Any exception but the two caught below is a bug.

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <variant>

#include "grader/checks/calls/reply.hpp"
#include "grader/checks/doctest/reply.hpp"
#include "grader/steps/spelling.hpp"

namespace {

void read_and_spell(std::string_view line) {
  const grader::Reply reply = grader::parse_reply(line, {});
  if (const auto* returned = std::get_if<grader::reply::Returned>(&reply)) {
    grader::steps::spell_repr(returned->answer.result);
    grader::steps::spell_str(returned->answer.result);
    for (const auto& change : returned->answer.changed) {
      grader::steps::spell_repr(change.value);
    }
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view line(reinterpret_cast<const char*>(data), size);
  try {
    if (size % 2 == 0) {
      read_and_spell(line);
    } else {
      grader::python::reply::parse(line);
    }
  } catch (const grader::MalformedReply&) {
    // Rejecting a line is correct behaviour.
  } catch (const grader::steps::Exhausted&) {
    // Giving up on a value that is too large is correct too.
  }
  return 0;
}
