#include "catalog/examples.h"

#include <algorithm>

#include "catalog/service_file.h"
#include "host/files.h"
#include "host/locations.h"
#include "text/text.h"

namespace mitsuite {

std::string Example::title() const {
  const std::string text = read_if_present(file);
  return std::string(before(before(after(text, "#").value_or(""), "\n"), "."));
}

std::map<std::string, Example> shipped_examples() {
  std::map<std::string, Example> examples;
  for (const fs::path& entry : folder_entries(data_folder() / "examples/services")) {
    // One that needs several files has a folder to itself.
    std::vector<fs::path> files = is_folder(entry) ? folder_entries(entry) : std::vector{entry};
    const auto found =
        std::ranges::find_if(files, [](const fs::path& file) { return is_service_file(file); });
    if (found == files.end()) continue;
    const fs::path file = std::move(*found);
    files.erase(found);
    std::erase_if(files, is_folder);
    examples[file.stem()] = {.file = file, .other_files = files};
  }
  return examples;
}

}  // namespace mitsuite
