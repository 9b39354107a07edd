#pragma once

#include <string>

namespace grader::intake {

/// Whether the name is empty, or is the one that Moodle gives everyone under blind marking.
bool is_anonymous(const std::string& name);

/// Whether two names have the same words, in any order or run together as Canvas writes them.
/// Ignores case, accents and punctuation.
bool is_same_name(const std::string& one, const std::string& other);

/// Whether two names may be one person's: they are the same, one omits words, or one is anonymous.
bool names_agree(const std::string& one, const std::string& other);

/// Whether a word of `name` is somewhere in `letters`, even with its accented letters dropped.
bool has_word_of(const std::string& letters, const std::string& name);

/// Whether Canvas, which runs a name's words together, could have made `letters` from the person's
/// `name`. If not, `letters` may be a group's name.
bool is_canvas_name_of(const std::string& letters, const std::string& name);

}  // namespace grader::intake
