#include "grader/intake/person_names.hpp"

#include <algorithm>
#include <set>

#include "grader/intake/names.hpp"
#include "grader/sheets/cells.hpp"
#include "grader/util/text.hpp"

namespace grader::intake {
namespace {

std::multiset<std::string> words_of(std::string name) {
  std::ranges::replace(name, ',', ' ');
  name = folded(name);
  std::erase_if(name, [](char byte) { return byte != ' ' && !is_name_letter(byte); });
  const auto pieces = split(name, ' ');
  std::multiset<std::string> words(pieces.begin(), pieces.end());
  words.erase("");
  return words;
}

std::string sorted_letters(const std::multiset<std::string>& words) {
  std::string letters = join({words.begin(), words.end()}, "");
  std::ranges::sort(letters);
  return letters;
}

}  // namespace

bool is_anonymous(const std::string& name) {
  const auto words = words_of(name);
  return words.empty() || words.contains("participant") || words.contains("participante");
}

bool is_same_name(const std::string& one, const std::string& other) {
  const auto words = words_of(one);
  const auto others = words_of(other);
  return (words.size() == 1) == (others.size() == 1)
             ? words == others
             : sorted_letters(words) == sorted_letters(others);
}

bool names_agree(const std::string& one, const std::string& other) {
  const auto words = words_of(one);
  const auto others = words_of(other);
  return std::ranges::includes(words, others) || std::ranges::includes(others, words) ||
         is_same_name(one, other) || is_anonymous(one) || is_anonymous(other);
}

bool has_word_of(const std::string& letters, const std::string& name) {
  std::string ascii = composed(name);
  std::erase_if(ascii, [](char byte) { return (byte & 0x80) != 0; });
  auto words = words_of(name);
  words.merge(words_of(ascii));
  return std::ranges::any_of(words, [whole = folded(letters)](const std::string& word) {
    return word.size() > 2 && whole.find(word) != std::string::npos;
  });
}

bool is_canvas_name_of(const std::string& letters, const std::string& name) {
  return is_anonymous(letters) || is_anonymous(name) || is_same_name(letters, name) ||
         (has_word_of(letters, name) &&
          std::ranges::includes(sorted_letters(words_of(name)), sorted_letters(words_of(letters))));
}

}  // namespace grader::intake
