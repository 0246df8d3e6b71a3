#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "cli/console.h"
#include "input/file.h"
#include "protection/assessment.h"
#include "protection/mitigations.h"
#include "protection/state.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrases.h"

namespace mitsuite {
namespace {

std::string switch_word(const Assessment& assessment, const std::string& file) {
  const bool on = std::ranges::count(assessment.on, file) > 0;
  if (std::ranges::count(assessment.off, file) > 0) return on ? "partly off" : "off";
  return on ? "on" : "";
}

std::string status_json(const State& state, const Assessment& assessment) {
  return json_document([&](JsonWriter& json) {
    json.field("configuration", assessment.configuration).field("reason", assessment.reason);
    json.field_or_null("kernel", state.kernel)
        .field("command_line", state.command_line)
        .field_or_null("smt", state.smt);
    json.objects("vulnerabilities", state.vulnerabilities, [&](const auto& entry) {
      json.field("name", entry.first)
          .field("status", name_of(status_of(entry.second)))
          .field("text", entry.second);
      json.field_or_null("switch", switch_word(assessment, entry.first))
          .field("cves", cves_of(entry.first));
    });
  });
}

std::string status_table(const State& state, const Assessment& assessment) {
  Table table{"llll", {"vulnerability", "status", "switch", "the kernel says"}};
  for (const auto& [file, line] : state.vulnerabilities) {
    table.lines.push_back({{file, name_of(status_of(line)), switch_word(assessment, file), line}});
  }
  Bullets facts{
      "", {fmt::format("Configuration: {} ({})", assessment.configuration, assessment.reason)}};
  if (!state.kernel.empty()) facts.items.push_back("Kernel: " + state.kernel);
  if (!state.smt.empty()) facts.items.push_back("SMT: " + state.smt);
  return as_terminal_text({facts, table}, is_styled(STDOUT_FILENO));
}

Exit show_status(const Arguments& arguments) {
  const std::string dump = arguments.text("--from");
  State state = arguments.has("--from") ? parse_state_dump(read_pasted_text(dump), dump)
                                        : read_running_state();
  if (arguments.has("--cmdline")) state.command_line = arguments.text("--cmdline");
  const Assessment assessment = assess(state);
  print_data(wants_json(arguments) ? status_json(state, assessment)
                                   : status_table(state, assessment));
  return Exit::done;
}

}  // namespace

CommandSpec status_command() {
  return {"status",
          "Say which protections are on",
          {{"--from", Parameter::value, "FILE",
            "Read a saved lscpu or vulnerabilities dump in place of this machine"},
           {"--cmdline", Parameter::value, "TEXT", "The kernel command line that goes with it"},
           format_parameter()},
          show_status};
}

}  // namespace mitsuite
