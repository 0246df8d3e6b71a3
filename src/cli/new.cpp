#include <fcntl.h>
#include <fmt/format.h>

#include "catalog/service_file.h"
#include "cli/command.h"
#include "cli/console.h"
#include "formats/text/file.h"
#include "host/files.h"
#include "host/locations.h"
#include "model/errors.h"
#include "text/text.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

Exit write_example(const fs::path& file) {
  if (!is_service_file(file)) throw InputError("the name of a service file ends in .toml");
  if (!is_folder(fs::absolute(file).parent_path())) {
    throw InputError(fmt::format("there is no folder {}", file.parent_path().string()));
  }
  if (fs::exists(fs::symlink_status(file))) {
    throw InputError(fmt::format("{} exists already; choose another name", file.string()));
  }
  const std::string example = read_text(data_folder() / "examples/services/first.toml");
  write_all(open_file(file, O_WRONLY | O_CREAT | O_EXCL), example, file);
  print_message(
      fmt::format("Wrote {}. Put in your own server and load, or try it as it is:\n"
                  "  mitsuite run {} --quick",
                  file.string(), shell_quote(file.string())));
  const auto missing = missing_among({{.programs = {"python3"}, .package = "python3"},
                                      {.programs = {"curl"}, .package = "curl"},
                                      {.programs = {"wrk"}, .package = "wrk"}});
  if (!missing.empty()) print_message("It uses tools that are " + describe_missing(missing));
  return Exit::done;
}

Action declare_new(CLI::App& parser) {
  const auto file = std::make_shared<std::string>();
  add_text(parser, {"FILE.toml", "", "The file to write"}, *file)->required();
  return [file] { return write_example(*file); };
}

}  // namespace

CommandSpec new_command() {
  return {"new", "Write an example of a service file, for a server of your own", declare_new};
}

}  // namespace mitsuite
