#pragma once

#include "grader/intake/file.hpp"
#include "grader/intake/limits.hpp"

namespace grader::intake {

class Store;

/// An archive as a folder. Only the files that could be read later are kept; archives within it
/// stay closed. A path that is too deep, or that leaves the archive, becomes a hazard in the folder
/// that it starts in. Throws Refusal if there is no such folder, or if the archive is damaged or is
/// past the budget.
Entry unpack(const File& archive, Store& store, Budget& budget);

}  // namespace grader::intake
