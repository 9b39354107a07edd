#pragma once

// The precompiled header: what most submissions include, and what the standard types need. It is
// small and fixed because any name in it could clash with one of the student's; see
// lang/cpp/build/prelude.hpp.

#include "subscripts.hpp"

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "call.hpp"
