#include <fcntl.h>
#include <fmt/format.h>

#include "catalog/examples.h"
#include "catalog/service_file.h"
#include "cli/command.h"
#include "cli/console.h"
#include "formats/text/file.h"
#include "host/files.h"
#include "model/errors.h"
#include "text/text.h"
#include "visit/requirements.h"

namespace mitsuite {
namespace {

constexpr const char* usual_example = "first";

struct NewArguments {
  std::string file;
  std::optional<std::string> example;
};

Example example_named(const std::string& name) {
  const auto examples = shipped_examples();
  if (examples.contains(name)) return examples.at(name);
  std::vector<std::string> names;
  names.reserve(examples.size());
  for (const auto& entry : examples) names.push_back(entry.first);
  throw InputError(fmt::format("there is no example '{}'. There are: {}", name, join(names)));
}

// Nothing is written unless all can be.
void copy_example(const Example& example, const fs::path& file) {
  if (!is_folder(fs::absolute(file).parent_path()))
    throw InputError(fmt::format("there is no folder {}", file.parent_path().string()));
  std::map<fs::path, fs::path> sources = {{file, example.file}};
  for (const fs::path& other : example.other_files)
    sources[file.parent_path() / other.filename()] = other;
  for (const auto& [target, source] : sources) {
    if (!fs::exists(fs::symlink_status(target))) continue;
    throw InputError(fmt::format("{} exists already; choose another {}", target.string(),
                                 target == file ? "name" : "folder"));
  }
  for (const auto& [target, source] : sources) {
    write_all(open_file(target, O_WRONLY | O_CREAT | O_EXCL), read_text(source), target);
    print_message(fmt::format("Wrote {}.", target.string()));
  }
}

Exit write_example(NewArguments arguments) {
  if (!arguments.example && shipped_examples().contains(arguments.file))
    arguments = {.file = arguments.file + ".toml", .example = arguments.file};
  if (!is_service_file(arguments.file))
    throw InputError("the name of a service file ends in .toml");
  const std::string name = arguments.example.value_or(usual_example);
  copy_example(example_named(name), arguments.file);
  print_message(
      fmt::format("Put in your own server and load, or try it as it is:\n  mitsuite run {} --quick",
                  shell_quote(arguments.file)));
  if (name != usual_example) return Exit::done;
  const auto missing = missing_among({{.programs = {"python3"}, .package = "python3"},
                                      {.programs = {"curl"}, .package = "curl"},
                                      {.programs = {"wrk"}, .package = "wrk"}});
  if (!missing.empty()) print_message("It uses tools that are " + describe_missing(missing));
  return Exit::done;
}

Action declare_new(CLI::App& parser) {
  const auto arguments = std::make_shared<NewArguments>();
  add_text(parser, {"FILE.toml", "", "The file to write"}, arguments->file)->required();
  add_text(parser, {"--from", "EXAMPLE", "The example to start from; `list examples` shows them"},
           arguments->example);
  parser.footer(R"(Examples:
  mitsuite new orders.toml
  mitsuite new cache.toml --from memcached)");
  return [arguments] { return write_example(*arguments); };
}

}  // namespace

CommandSpec new_command() {
  return {"new", "Write an example of a service file, for a server of your own", declare_new};
}

}  // namespace mitsuite
