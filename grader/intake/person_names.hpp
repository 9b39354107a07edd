#pragma once

#include <string>

namespace grader::intake {

/// Whether it names nobody: it is empty, or what Moodle calls everyone under blind marking.
bool is_anonymous(const std::string& name);

/// The same words in any order, or run together as Canvas has them. Case, accents and punctuation
/// do not count.
bool is_same_name(const std::string& one, const std::string& other);

/// Whether they may be one person's: they are the same, one leaves words out, or one is anonymous.
bool names_agree(const std::string& one, const std::string& other);

/// Whether a word of `name` is somewhere in `letters`, even with its accented letters dropped.
bool has_word_of(const std::string& letters, const std::string& name);

/// Whether Canvas, which runs a name's words together, can have made `letters` of the person's
/// `name`. It names a group's files after the group.
bool is_canvas_name_of(const std::string& letters, const std::string& name);

}  // namespace grader::intake
