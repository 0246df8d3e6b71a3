#pragma once

#include <functional>
#include <nlohmann/json.hpp>
#include <string_view>
#include <vector>

#include "parsers/log.h"
#include "parsers/parsers.h"

// For tools that print JSON, perhaps among other text.
namespace mitsuite {

using JsonDocuments = std::vector<nlohmann::json>;

// Hands `read` the objects that start a line and have one of `keys`. Throws Failure if there is
// none, with the `option` that makes the tool print one; or if one is cut short, or lacks what
// `read` asks for.
std::vector<Parsed> read_json_output(
    std::string_view output, const Log& log, const std::vector<std::string>& keys,
    std::string_view option, const std::function<std::vector<Parsed>(const JsonDocuments&)>& read);

// Fails unless it is a number above zero.
double positive_field(const nlohmann::json& value, const Log& log, const std::string& what);

}  // namespace mitsuite
