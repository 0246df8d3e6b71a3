#pragma once

#include <string>

// The pages of docs/reference that the program writes, in Markdown.
namespace mitsuite {

std::string commands_reference();
// The shipped suites and profiles.
std::string profiles_reference();

}  // namespace mitsuite
