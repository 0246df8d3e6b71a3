#include "cli/help.h"

#include <fmt/format.h>

#include "cli/options.h"
#include "report/terminal_text.h"

namespace mitsuite {
namespace {

constexpr std::size_t help_columns = 80;

// A name that is too long for its column gets a line of its own.
std::string help_entry(const std::string& name, const std::string& description,
                       std::size_t indent) {
  std::string text;
  std::string lead = "  " + name;
  if (lead.size() + 2 > indent) {
    text = lead + "\n";
    lead.clear();
  }
  for (const auto& piece : wrap_cell(description, help_columns - indent)) {
    text += fmt::format("{:{}}{}\n", lead, indent, piece);
    lead.clear();
  }
  return text;
}

// It leaves out CLI11's "Needs:" and "Excludes:", which push the descriptions off their lines.
class PlainHelp : public CLI::Formatter {
 public:
  std::string make_description(const CLI::App* app) const override {
    return wrap_line(app->get_description(), help_columns);
  }

  // Examples come before the options, which may fill several screens.
  std::string make_help(const CLI::App* app, std::string name,
                        CLI::AppFormatMode mode) const override {
    std::string text = make_description(app) + make_usage(app, name);
    if (!app->get_footer().empty()) text += "\n" + app->get_footer() + "\n";
    text += make_positionals(app);
    for (const auto& group : app->get_groups()) {
      const auto options = app->get_options([&](const CLI::Option* option) {
        return option->get_group() == group && option->nonpositional() &&
               option != app->get_help_ptr();
      });
      if (!options.empty()) text += make_group(group, false, options);
    }
    return text + make_subcommands(app, mode);
  }

  std::string make_option(const CLI::Option* option, bool is_positional) const override {
    const bool has_value = !is_flag(*option) && !is_positional;
    const std::string name = make_option_name(option, is_positional);
    return help_entry(has_value ? name + " " + option->get_type_name() : name,
                      option->get_description(), 27);
  }

  std::string make_subcommand(const CLI::App* command) const override {
    return help_entry(command->get_display_name(true), command->get_description(), 22);
  }
};

}  // namespace

std::shared_ptr<CLI::Formatter> make_help_formatter() { return std::make_shared<PlainHelp>(); }

}  // namespace mitsuite
