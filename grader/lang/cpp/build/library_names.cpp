#include "grader/lang/cpp/build/library_names.hpp"

#include <array>
#include <string>

#include "grader/util/text.hpp"

namespace grader {
namespace {

/// Headers and their names. A name that ends in `(` or `<` matches only before that token.
constexpr auto headers = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"algorithm",
     "sort( stable_sort( reverse( find( find_if( count( count_if( min( max( min_element( "
     "max_element( swap( shuffle( rotate( unique( lower_bound( upper_bound( binary_search("},
    {"array", "array<"},
    {"cmath", "sqrt( pow( floor( ceil( round( fabs( hypot( exp( log( sin( cos("},
    {"deque", "deque<"},
    {"fstream", "ifstream ofstream"},
    {"functional", "function<"},
    {"iomanip", "setw( setprecision( setfill("},
    {"iostream", "cin cout cerr endl ostream istream"},
    {"limits", "numeric_limits<"},
    {"list", "list<"},
    {"map", "map< multimap<"},
    {"memory", "unique_ptr< shared_ptr< make_unique< make_shared<"},
    {"numeric", "accumulate( iota( gcd( lcm("},
    {"optional", "optional< nullopt"},
    {"queue", "queue< priority_queue<"},
    {"random", "mt19937 random_device uniform_int_distribution"},
    {"set", "set< multiset<"},
    {"sstream", "stringstream istringstream ostringstream"},
    {"stack", "stack<"},
    {"stdexcept", "runtime_error logic_error invalid_argument out_of_range domain_error"},
    {"string", "string to_string( stoi( stod( getline("},
    {"tuple", "tuple< make_tuple( tie("},
    {"unordered_map", "unordered_map<"},
    {"unordered_set", "unordered_set<"},
    {"utility", "pair< make_pair("},
    {"vector", "vector<"},
});

}  // namespace

std::optional<std::string_view> header_of(std::string_view name, std::string_view next) {
  const std::string use = std::string(name).append(next);
  for (const auto& [header, names] : headers) {
    for (const auto known : split(names, ' ')) {
      if (known == name || known == use) {
        return header;
      }
    }
  }
  return std::nullopt;
}

}  // namespace grader
