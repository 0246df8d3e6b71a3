#pragma once

#include <string>
#include <string_view>
#include <vector>

// How much room text takes in a terminal, and where its lines break.
namespace mitsuite {

// One line that cannot steer a terminal.
std::string terminal_safe(std::string_view text);

// East Asian characters and emoji take two columns, and combining accents none.
std::size_t display_width(std::string_view text);

// For a table: no piece is wider than `width`, even if a word must be cut.
std::vector<std::string> wrap_cell(std::string_view text, std::size_t width);

// For prose. The line keeps its indent, and goes on below at `hanging` more. A long word, such as a
// path, and a line that is a command stay whole, so that they can be copied. Ends in a line feed.
std::string wrap_line(std::string_view line, std::size_t columns, std::size_t hanging = 0);

}  // namespace mitsuite
