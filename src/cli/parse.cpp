#include <fmt/format.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/console.h"
#include "formats/logs/tool_log.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct ParseArguments {
  std::string encoding;
  std::string tool;
  std::string file;
  Format format = Format::table;
};

void write_readings(JsonWriter& json, const std::vector<Reading>& readings) {
  json.objects("readings", readings, [&](const Reading& reading) {
    json.field("name", reading.name).field("value", reading.value).field("unit", reading.unit);
    json.field_or_null("direction", direction_word(reading.direction))
        .field("primary", reading.primary);
  });
}

// "readings" holds those of all runs, and "trials" holds them run by run.
std::string runs_json(const std::vector<Parsed>& runs) {
  std::vector<Reading> all;
  for (const Parsed& run : runs) all.insert(all.end(), run.readings.begin(), run.readings.end());
  return json_document([&](JsonWriter& json) {
    write_readings(json, all);
    json.objects("trials", runs, [&](const Parsed& run) {
      write_readings(json, run.readings);
      json.field("settings", run.settings).field("warnings", run.warnings);
    });
  });
}

Table runs_table(const std::vector<Parsed>& runs) {
  const bool several = runs.size() > 1;
  Table table = several ? Table{"lrlr", {"reading", "value", "unit", "trial"}}
                        : Table{"lrl", {"reading", "value", "unit"}};
  for (std::size_t i = 0; i < runs.size(); ++i) {
    for (const Reading& reading : runs[i].readings) {
      std::vector<std::string> cells = {reading.name, plain_number(reading.value, 12),
                                        reading.unit};
      if (several) cells.push_back(std::to_string(i + 1));
      table.lines.push_back({cells});
    }
  }
  return table;
}

Exit print_readings(const ParseArguments& arguments) {
  const bool as_json = arguments.format == Format::json;
  const ToolLog log = read_tool_logs(arguments.tool, {arguments.file}, arguments.encoding).front();
  for (const std::string& warning : log.warnings()) print_message("Warning: " + warning);
  if (std::ranges::any_of(log.runs, &Parsed::fixed_rate)) {
    print_message("The rate was fixed, so the average latency is the primary reading.");
  } else if (std::ranges::any_of(log.runs, [](const Parsed& run) {
               return run.waiting && !run.readings.front().primary;
             })) {
    print_message(
        "The load's connections were mostly idle, so its rate is not the server's, and the average "
        "latency is the primary reading.");
  }
  print_data(as_json ? runs_json(log.runs)
                     : as_terminal_text({runs_table(log.runs)}, terminal_of(STDOUT_FILENO)));
  return Exit::done;
}

Action declare_parse(CLI::App& parser) {
  const auto arguments = std::make_shared<ParseArguments>();
  add_text(parser, {"TOOL", "", "One of " + join(parser_names())}, arguments->tool)
      ->required()
      ->check(one_of(parser_names()));
  add_text(parser, {"FILE", "", "Its stdout and stderr; - for standard input"}, arguments->file)
      ->required();
  add_format_option(parser, arguments->format);
  add_encoding_option(parser, arguments->encoding);
  return [arguments] { return print_readings(*arguments); };
}

}  // namespace

CommandSpec parse_command() {
  return {"parse", "Read a tool's saved output, or say why the run was broken", declare_parse};
}

}  // namespace mitsuite
