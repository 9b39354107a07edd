#include <algorithm>
#include <set>

#include "grader/lang/cpp/audit/audit.hpp"
#include "grader/syntax/cpp/outline.hpp"
#include "grader/util/text.hpp"

namespace grader::audit {
namespace {

using Names = std::set<std::string>;

struct MentionGraph {
  std::map<std::string, Names> by_name;
  Names unprompted;  ///< Mentioned by code that runs unnamed: operators, macros and initialisers.
  Names variables;   ///< Variables outside functions that are not constant.
};

Names words_in(std::string_view text) {
  Names words;
  for (const Token& token : tokenize(text.substr(text.starts_with('#') ? 1 : 0))) {
    if (token.kind == Token::Kind::word) {
      words.emplace(token.text);
    }
  }
  return words;
}

void add_mentions(const SourceFile& file, MentionGraph& mentions) {
  for (const Item& item : outline(file.text)) {
    const auto text = item.text_in(file.text);
    Names words = words_in(text);
    for (const std::string& name : {item.name, item.owner}) {
      mentions.by_name[name].insert(words.begin(), words.end());
    }
    if (!item.owner.empty() || item.kind == Item::Kind::type) {
      continue;
    }
    const bool is_prototype = text.ends_with(");") && text.find('=') == std::string_view::npos;
    if (item.kind == Item::Kind::other && !is_prototype &&
        std::ranges::none_of(words, [](const std::string& word) {
          return is_one_of(word, {"const", "constexpr", "using", "typedef", "enum"});
        })) {
      mentions.variables.insert(item.name);
    }
    if (item.name.starts_with("operator") || (!item.body && !is_prototype)) {
      words.insert(item.name);
      mentions.unprompted.merge(words);
    }
  }
}

bool is_outside_influence(const std::string& word) {
  return word.find("rand") != std::string::npos || word.find("clock") != std::string::npos ||
         word.starts_with("mt19937") || word.ends_with("_distribution") ||
         is_one_of(word,
                   {"static", "shuffle", "time", "cin", "scanf", "getchar", "ifstream", "open"});
}

}  // namespace

Reach::Reach(const Part& part, const std::vector<SourceFile>& files) {
  MentionGraph mentions;
  for (const SourceFile& file : files) {
    add_mentions(file, mentions);
  }
  const auto spread = [&](const Names& from, int distance) {
    for (Names ring = from; !ring.empty(); ++distance) {
      Names next;
      for (const std::string& name : ring) {
        if (distances.emplace(name, distance).second) {
          next.merge(mentions.by_name[name]);
        }
      }
      ring = std::move(next);
    }
  };
  spread({part.covers.begin(), part.covers.end()}, 0);
  is_pure = std::ranges::none_of(distances, [&](const auto& each) {
    return is_outside_influence(each.first) || mentions.variables.contains(each.first);
  });
  spread(mentions.unprompted, static_cast<int>(distances.size()));
}

}  // namespace grader::audit
