#include "grader/output/pages/wording.hpp"

#include "grader/feedback/catalogue.hpp"

namespace grader::pages {

std::string counted(const std::string& key, std::size_t count) {
  return say({count == 1 ? key + ".one" : key, {{"count", std::to_string(count)}}});
}

std::string some_of(const std::string& key, std::size_t some, std::size_t all) {
  return say({key, {{"some", std::to_string(some)}, {"all", std::to_string(all)}}});
}

std::string words_for(Verdict verdict) {
  return say({"page.verdict." + name_of(verdict)});
}

std::string words_for(Mark::Status status) {
  return say({"page.status." + name_of(status)});
}

const char* standing_of(const PartResult& part) {
  if (!part.score) {
    return "open";
  }
  if (*part.score >= part.max) {
    // A part that is worth no points has them all even when it fails.
    return part.max > Points{} || part.verdict == Verdict::passed ? "full" : "none";
  }
  return *part.score == Points{} ? "none" : "some";
}

}  // namespace grader::pages
