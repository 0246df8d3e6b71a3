#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// The first step in reading a dump: take off what terminals, mail and fleet tools put around it.
namespace mitsuite {

struct PastedLine {
  std::size_t number = 0;  // In the file, from 1.
  std::string text;        // With its indentation, which marks a wrapped line.
};

struct PastedSection {
  std::string host;  // Empty if the paste does not say.
  std::vector<PastedLine> lines;
};

// One section for each host, in order of appearance. Quote marks and host prefixes are gone, and
// `lscpu --json` and Phoronix's lists have become one "key: value" to a line. Throws InputError.
std::vector<PastedSection> split_paste(std::string_view text, const std::string& source);

// Every file name that we know, with or without a switch.
const std::vector<std::string>& known_vulnerability_files();

// Whether this starts as the content of a vulnerability file does.
bool starts_with_status(std::string_view text);

}  // namespace mitsuite
