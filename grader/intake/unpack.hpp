#pragma once

#include "grader/intake/file.hpp"
#include "grader/intake/limits.hpp"

namespace grader::intake {

class Store;

/// An archive as a folder. Only the files that could be read later are kept; archives within it
/// stay closed. Throws Refusal if it is damaged, is past the budget, or has a path that leaves it.
Entry unpack(const File& archive, Store& store, Budget& budget);

}  // namespace grader::intake
