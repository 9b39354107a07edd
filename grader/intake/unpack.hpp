#pragma once

#include "grader/intake/file.hpp"
#include "grader/intake/limits.hpp"

namespace grader::intake {

class Store;

/// Unpacks an archive into a folder entry. Stores only the files that could be read later, and does
/// not open nested archives. A path that is too deep or leaves the archive becomes a hazard in the
/// folder where it starts. Throws Refusal if there is no such folder, or if the archive is damaged
/// or exceeds the quota.
DirectoryEntry unpack(const File& archive, Store& store, Quota& quota);

}  // namespace grader::intake
