#include "cli/command_line.h"

#include <fmt/format.h>

#include "cli/command.h"
#include "cli/console.h"
#include "cli/help.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

void require_known_command(const std::string& typed) {
  std::vector<std::string> visible;
  for (const auto& command : commands()) {
    if (typed == command.name || (typed == command.alias && !typed.empty())) return;
    if (!command.summary.empty()) visible.push_back(command.name);
  }
  throw InputError(fmt::format("there is no command '{}'.{}", typed, suggest(typed, visible)));
}

// CLI11 is told to collect what it does not know, so that the nearest option can be suggested.
void require_nothing_left_over(const CLI::App& parser) {
  std::vector<std::string> names;
  for (const CLI::Option* option : parser.get_options()) {
    if (option->nonpositional()) names.push_back(option->get_name());
  }
  for (const auto& extra : parser.remaining()) {
    if (extra == "--") continue;
    const std::string hint = extra.starts_with('-') ? suggest(before(extra, "="), names) : "";
    throw InputError(fmt::format("'{}' does not take '{}'.{}", parser.get_name(), extra, hint));
  }
}

void require_no_option_twice(const CLI::App& parser) {
  for (const CLI::Option* option : parser.get_options()) {
    const bool takes_one_value = !is_flag(*option) && !is_repeatable(*option);
    if (takes_one_value && option->count() > 1)
      throw InputError(option->get_name() + " is given twice");
  }
}

void require_all_understood(const CLI::App& app) {
  require_nothing_left_over(app);
  for (const CLI::App* parser : app.get_subcommands()) {
    require_nothing_left_over(*parser);
    require_no_option_twice(*parser);
  }
}

Exit dispatch(int argc, char** argv) {
  CLI::App app(
      "Measures what the CPU-vulnerability protections cost your workloads, and how sure that is.",
      "mitsuite");
  app.set_version_flag("--version", "mitsuite " MITSUITE_VERSION);
  app.formatter(make_help_formatter());
  app.footer(
      "A first look:     mitsuite run server-suite --via guest --quick\n"
      "The real number:  sudo mitsuite run server-suite --via reboot --budget 20m\n"
      "Each command has its own --help.");
  app.allow_extras()->require_subcommand(0, 1);
  std::map<std::string, Action> actions;
  for (const auto& command : commands()) {
    CLI::App* parser = app.add_subcommand(command.name, command.summary);
    parser->group(command.summary.empty() ? "" : "Commands")->footer("");
    if (!command.alias.empty()) parser->alias(command.alias);
    actions[command.name] = command.declare(*parser);
  }
  if (argc > 1 && argv[1][0] != '-') require_known_command(argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    print_data(app.help());
    return Exit::done;
  } catch (const CLI::CallForVersion& version) {
    print_data(std::string(version.what()) + "\n");
    return Exit::done;
  } catch (const CLI::ValidationError& error) {
    throw InputError(error.what());
  } catch (const CLI::ParseError& error) {
    require_all_understood(app);  // A misspelt option is the likely reason that another is missed.
    throw InputError(std::string(error.what()) + "; see --help");
  }
  require_all_understood(app);
  if (app.get_subcommands().empty()) {
    print_message(app.help());
    return Exit::wrong_usage;
  }
  return actions.at(app.get_subcommands().front()->get_name())();
}

std::terminate_handler usual_termination = nullptr;

// Memory can also run out where nothing may be thrown, as while a JSON tree is being destroyed.
[[noreturn]] void terminate_plainly() {
  try {
    if (const auto error = std::current_exception()) std::rethrow_exception(error);
  } catch (const std::bad_alloc&) {
    std::fputs("mitsuite: out of memory\n", stderr);
    std::_Exit(static_cast<int>(Exit::failed));
  } catch (...) {
    usual_termination();
  }
  std::abort();
}

Exit dispatch_and_report(int argc, char** argv) {
  try {
    return dispatch(argc, argv);
  } catch (const InputError& error) {
    print_message(std::string("mitsuite: ") + error.what());
    return Exit::wrong_usage;
  } catch (const Interrupted&) {
    return Exit::interrupted;
  } catch (const std::bad_alloc&) {
    print_message("mitsuite: out of memory");
  } catch (const std::exception& error) {
    print_message(std::string("mitsuite: ") + error.what());
  } catch (...) {
    print_message(std::string("mitsuite: ") + foreign_exception);
  }
  return Exit::failed;
}

}  // namespace

int run_command_line(int argc, char** argv) {
  usual_termination = std::set_terminate(terminate_plainly);
  return static_cast<int>(dispatch_and_report(argc, argv));
}

}  // namespace mitsuite
