#include <fmt/core.h>

#include "cli/console.h"
#include "cli/tool_output.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrases.h"

namespace mitsuite {
namespace {

Exit print_readings(const Arguments& arguments) {
  const bool as_json = wants_json(arguments);
  const Parsed parsed = parse_tool_file(chosen_tool(arguments), arguments.text("FILE"));
  if (as_json) {
    print_data(json_document([&](JsonWriter& json) {
      json.objects("readings", parsed.readings, [&](const Reading& reading) {
        json.field("name", reading.name).field("value", reading.value).field("unit", reading.unit);
        json.field_or_null("direction", direction_word(reading.direction))
            .field("primary", reading.primary);
      });
    }));
    return Exit::done;
  }
  Table table{"lrl", {"reading", "value", "unit"}};
  for (const auto& reading : parsed.readings)
    table.lines.push_back({{reading.name, fmt::format("{:.12g}", reading.value), reading.unit}});
  print_data(as_terminal_text({table}));
  return Exit::done;
}

}  // namespace

CommandSpec parse_command() {
  return {"parse",
          "Read a tool's saved output, or say why the run was broken",
          {tool_parameter(),
           {"FILE", Parameter::required, "", "Its stdout and stderr; - for standard input"},
           format_parameter()},
          print_readings};
}

}  // namespace mitsuite
