#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/result.h"

// How --only and --skip pick jobs and tests by name.
namespace mitsuite {

// Whether the name has the text, in any letter case, or the profile is called so.
bool is_called(const std::string& name, const std::string& profile, const std::string& text);

// The texts to search for. A value is a list with commas, unless it finds something as it stands,
// as "Redis GET, latency" may.
std::vector<std::string> search_texts(const std::vector<std::string>& values,
                                      const std::function<bool(const std::string&)>& finds_any);

// Removes the tests that none of the values finds. Throws InputError if a value finds none.
void keep_only_tests(Result& result, const std::vector<std::string>& values);

}  // namespace mitsuite
