#pragma once

#include <functional>
#include <map>
#include <string>

namespace mitsuite {

// Each takes any bytes through one of our parsers and whatever follows it. Only a refusal of the
// expected kind is caught: another exception, like a crash, is a find. The tests replay fuzz/corpus
// through these too.
const std::map<std::string, std::function<void(const std::string&)>>& fuzz_targets();

}  // namespace mitsuite
