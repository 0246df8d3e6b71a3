#include "cli/options.h"

#include <fmt/format.h>

#include "text/text.h"

namespace mitsuite {
namespace {

// Runs CLI11's validators in order. Whichever objects, the message says what the option takes.
CLI::Validator takes(const std::string& what, const std::vector<CLI::Validator>& validators) {
  const auto validate = [=](std::string& value) -> std::string {
    std::string refusal = fmt::format("it takes {}, not '{}'", what, value);
    try {
      for (const auto& validator : validators) {
        if (!validator(value).empty()) return refusal;
      }
    } catch (const CLI::ValidationError&) {
      return refusal;
    }
    return {};
  };
  return {validate, ""};
}

// CLI11 would also read "0x10", "nan" and, as an integer, "010" for eight.
template <typename Reader>
CLI::Validator readable_by(Reader read) {
  return {[read](const std::string& value) { return read(value) ? "" : "unreadable"; }, ""};
}

std::map<std::string, double> time_units() {
  return {{"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
}

CLI::Option* add_number(CLI::App& app, const OptionText& text, std::optional<double>& field) {
  return add_value(app, text, [&field](const std::string& value) { field = to_number(value); });
}

CLI::Option* add_amount(CLI::App& app, const OptionText& text, std::optional<double>& field,
                        const std::string& what, const std::map<std::string, double>& units) {
  const CLI::Range plausible(1e-9, 1e12);
  return add_number(app, text, field)
      ->transform(takes(what, {CLI::AsNumberWithUnit(units), readable_by(to_number), plausible}));
}

}  // namespace

CLI::Option* add_flag(CLI::App& app, const OptionText& text, bool& field) {
  return app.add_flag(text.name, field, text.help)->disable_flag_override();
}

CLI::Option* add_value(CLI::App& app, const OptionText& text,
                       const std::function<void(const std::string&)>& store) {
  const CLI::callback_t callback = [store](const CLI::results_t& values) {
    store(values.front());
    return true;
  };
  return app.add_option(text.name, callback, text.help)->type_name(text.placeholder);
}

CLI::Option* add_list(CLI::App& app, const OptionText& text, std::vector<std::string>& field) {
  const CLI::callback_t callback = [&field](const CLI::results_t& values) {
    field = values;
    return true;
  };
  CLI::Option* option = app.add_option(text.name, callback, text.help);
  option->type_name(text.placeholder)->take_all();
  if (option->get_positional()) {
    option->expected(1, CLI::detail::expected_max_vector_size)->allow_extra_args();
  }
  return option;
}

CLI::Option* add_count(CLI::App& app, const OptionText& text, std::optional<int>& field,
                       Bounds bounds) {
  const auto store = [&field](const std::string& value) {
    field = static_cast<int>(to_integer(value).value());
  };
  const std::string what = fmt::format("a whole number from {} to {}", bounds.least, bounds.most);
  return add_value(app, text, store)
      ->check(takes(what, {readable_by(to_integer), CLI::Range(bounds.least, bounds.most)}));
}

CLI::Option* add_percent(CLI::App& app, const OptionText& text, std::optional<double>& field,
                         Bounds bounds) {
  const auto drop_percent_sign = [](std::string& value) {
    if (value.ends_with('%')) value.pop_back();
    value = trim(value);
    return std::string();
  };
  const std::string what = fmt::format("a number from {} to {}", bounds.least, bounds.most);
  return add_number(app, text, field)
      ->transform(takes(what, {CLI::Validator(drop_percent_sign, ""), readable_by(to_number),
                               CLI::Range(bounds.least, bounds.most)}));
}

CLI::Option* add_seconds(CLI::App& app, const OptionText& text, std::optional<double>& field) {
  return add_amount(app, text, field, "a time such as 90, 45m or 2h", time_units());
}

CLI::Option* add_seconds_or_off(CLI::App& app, const OptionText& text, std::optional<double>& field,
                                Bounds bounds) {
  const std::string what =
      fmt::format("off, or a time from {:g}ms to {:g}s", 1000 * bounds.least, bounds.most);
  const CLI::Validator time =
      takes(what, {CLI::AsNumberWithUnit(time_units()), readable_by(to_number),
                   CLI::Range(bounds.least, bounds.most)});
  const auto read_off_or_time = [time](std::string& value) {
    if (value != "off") return time(value);
    value = "0";
    return std::string();
  };
  return add_number(app, text, field)->transform(CLI::Validator(read_off_or_time, ""));
}

CLI::Option* add_mebibytes(CLI::App& app, const OptionText& text, std::optional<double>& field) {
  return add_amount(app, text, field, "a size such as 2048M or 4G",
                    {{"m", 1}, {"mb", 1}, {"mib", 1}, {"g", 1024}, {"gb", 1024}, {"gib", 1024}});
}

CLI::Validator one_of(const std::vector<std::string>& names) {
  const auto validate = [names, is_member = CLI::IsMember(names)](std::string& value) {
    if (is_member(value).empty()) return std::string();
    return fmt::format("it cannot be '{}'.{} It takes: {}", value, suggest(value, names),
                       join(names));
  };
  return {validate, ""};
}

std::vector<GivenOption> options_as_given(const CLI::App& app) {
  std::map<const CLI::Option*, std::size_t> uses;
  std::vector<GivenOption> given;
  for (const CLI::Option* option : app.parse_order()) {
    const std::string& value = option->results().at(uses[option]++);
    given.push_back({.option = option, .name = option->get_name(), .value = value});
  }
  return given;
}

bool is_flag(const CLI::Option& option) { return option.get_expected_max() == 0; }

bool is_repeatable(const CLI::Option& option) {
  return option.get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll;
}

void add_encoding_option(CLI::App& app, std::string& field) {
  add_text(app, {"--encoding", "NAME", "That of files which do not name theirs (default: UTF-8)"},
           field);
}

void add_format_option(CLI::App& app, Format& field) {
  add_choice<Format>(app, {"--format", "FORMAT", "table (default) or json"}, field,
                     {Format::table, Format::json});
}

}  // namespace mitsuite
