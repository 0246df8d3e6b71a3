#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

// The service files that come with mitsuite.
namespace mitsuite {

struct Example {
  std::filesystem::path file;
  std::vector<std::filesystem::path> other_files;  // Those that it needs beside it.

  // The first sentence of its first comment.
  std::string title() const;
};

// By the file's name without ".toml".
std::map<std::string, Example> shipped_examples();

}  // namespace mitsuite
