#pragma once

#include <string>
#include <string_view>

// Names as people type them, where two that look alike should be one.
namespace mitsuite {

// Printable, with accents composed (NFC) and one space between words.
std::string tidy_name(std::string_view name);

// Equal for tidy names that differ only in letter case or width. A word that starts with a dash
// keeps its case, since `ls -r` is not `ls -R`.
std::string name_key(std::string_view name);

}  // namespace mitsuite
