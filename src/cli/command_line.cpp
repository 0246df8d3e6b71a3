#include <CLI/CLI.hpp>

#include "cli/command.h"
#include "cli/console.h"
#include "model/errors.h"
#include "model/text.h"

namespace mitsuite {
namespace {

void declare(CLI::App& app, const Parameter& parameter) {
  const std::string names = parameter.name == "--output" ? "-o,--output" : parameter.name;
  if (parameter.kind == Parameter::flag) {
    app.add_flag(names, parameter.help)->disable_flag_override();
    return;
  }
  CLI::Option* option =
      app.add_option(names, CLI::callback_t(), parameter.help)->type_name(parameter.placeholder);
  if (parameter.kind == Parameter::values) option->take_all();
  if (parameter.kind == Parameter::required || parameter.kind == Parameter::required_list)
    option->required();
  if (parameter.kind == Parameter::required_list || parameter.kind == Parameter::optional_list) {
    option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  }
}

Arguments collect(const CLI::App& app, const CommandSpec& command) {
  std::map<std::string, std::vector<std::string>> values;
  std::vector<std::string> options;
  for (const auto& parameter : command.parameters) {
    const auto& results = app.get_option(parameter.name)->results();
    if (results.size() > 1 && parameter.kind == Parameter::value)
      throw InputError(parameter.name + " is given twice");
    if (!results.empty()) values[parameter.name] = results;
    if (parameter.name.starts_with('-')) options.push_back(parameter.name);
  }
  for (const auto& extra : app.remaining()) {
    if (extra == "--") continue;
    throw InputError("'" + command.name + "' does not take '" + extra + "'." +
                     (extra.starts_with('-') ? suggest(before(extra, "="), options) : ""));
  }
  return Arguments(values);
}

}  // namespace

Exit dispatch(int argc, char** argv) {
  CLI::App app(
      "Measures what the CPU-vulnerability protections cost your workloads, and how sure that is.",
      "mitsuite");
  app.set_version_flag("--version", "mitsuite " MITSUITE_VERSION);
  app.footer("A first look:  mitsuite run server-suite --via guest --quick");
  app.allow_extras()->require_subcommand(0, 1);
  std::vector<std::string> names;
  for (const auto& command : commands()) {
    CLI::App* sub = app.add_subcommand(command.name, command.summary)
                        ->group(command.summary.empty() ? "" : "Commands");
    sub->footer("");
    if (!command.alias.empty()) sub->alias(command.alias);
    if (!command.summary.empty()) names.push_back(command.name);
    for (const auto& parameter : command.parameters) declare(*sub, parameter);
  }
  if (argc > 1 && argv[1][0] != '-' &&
      std::ranges::none_of(commands(), [&](const CommandSpec& command) {
        return command.name == argv[1] || (!command.alias.empty() && command.alias == argv[1]);
      })) {
    throw InputError("there is no command '" + std::string(argv[1]) + "'." +
                     suggest(argv[1], names));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    print_data(app.help());
    return Exit::done;
  } catch (const CLI::CallForVersion& version) {
    print_data(std::string(version.what()) + "\n");
    return Exit::done;
  } catch (const CLI::ParseError& error) {
    throw InputError(std::string(error.what()) + "; see --help");
  }
  if (const auto extra = app.remaining(); !extra.empty())
    throw InputError("'" + extra.front() + "' is not expected here; see --help");
  for (const auto& command : commands()) {
    if (app.got_subcommand(command.name))
      return command.run(collect(*app.get_subcommand(command.name), command));
  }
  tell(app.help());
  return Exit::wrong_usage;
}

}  // namespace mitsuite
