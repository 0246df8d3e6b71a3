#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>
#include <vector>

#include "model/enum_names.h"

// Binds an option or a positional argument to a typed field. CLI11 checks each value as it parses,
// and the field, which must outlive the parser, keeps its default if none is given.
namespace mitsuite {

struct OptionText {
  std::string name;  // "--rounds", "-o,--output", or "TARGET" for a positional argument.
  std::string placeholder;
  std::string help;
};

struct Bounds {
  double least = 0;
  double most = 0;
};

CLI::Option* add_flag(CLI::App& app, const OptionText& text, bool& field);

// An option that may be given once.
CLI::Option* add_value(CLI::App& app, const OptionText& text,
                       const std::function<void(const std::string&)>& store);

// `Field` is a string, or an optional one.
template <typename Field>
CLI::Option* add_text(CLI::App& app, const OptionText& text, Field& field) {
  return add_value(app, text, [&field](const std::string& value) { field = value; });
}

// An option that may be repeated, or any number of positional arguments.
CLI::Option* add_list(CLI::App& app, const OptionText& text, std::vector<std::string>& field);

CLI::Option* add_count(CLI::App& app, const OptionText& text, std::optional<int>& field,
                       Bounds bounds);
// "5" or "5%"
CLI::Option* add_percent(CLI::App& app, const OptionText& text, std::optional<double>& field,
                         Bounds bounds);
// "90", "90s", "45m", "1.5h"
CLI::Option* add_seconds(CLI::App& app, const OptionText& text, std::optional<double>& field);
// "50ms", or "off" for 0.
CLI::Option* add_seconds_or_off(CLI::App& app, const OptionText& text, std::optional<double>& field,
                                Bounds bounds);
// "512", "512M", "4G"
CLI::Option* add_mebibytes(CLI::App& app, const OptionText& text, std::optional<double>& field);

// Refuses any other value, and suggests the nearest name.
CLI::Validator one_of(const std::vector<std::string>& names);

// `Field` is an Enum, or an optional one.
template <NamedEnum Enum, typename Field>
CLI::Option* add_choice(CLI::App& app, const OptionText& text, Field& field,
                        const std::vector<Enum>& allowed = all_values<Enum>()) {
  std::vector<std::string> names;
  names.reserve(allowed.size());
  for (const Enum value : allowed) names.push_back(name_of(value));
  const auto store = [&field](const std::string& name) { field = from_name<Enum>(name).value(); };
  return add_value(app, text, store)->check(one_of(names));
}

// One use of an option, or one positional argument.
struct GivenOption {
  const CLI::Option* option;
  std::string name;
  std::string value;
};
// In the order of the command line, once that is parsed.
std::vector<GivenOption> options_as_given(const CLI::App& app);

bool is_flag(const CLI::Option& option);
bool is_repeatable(const CLI::Option& option);

enum class Format { table, json, csv, markdown, html, prometheus, junit, svg, png, pdf };
constexpr auto enum_names(Format /*unused*/) {
  return std::array{"table",      "json",  "csv", "markdown", "html",
                    "prometheus", "junit", "svg", "png",      "pdf"};
}

// For the commands that read a user's text files.
void add_encoding_option(CLI::App& app, std::string& field);

// For the commands that print either a table or JSON.
void add_format_option(CLI::App& app, Format& field);

}  // namespace mitsuite
