#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

#include "cli/command.h"
#include "cli/console.h"
#include "formats/dumps/state_dump.h"
#include "formats/text/file.h"
#include "host/files.h"
#include "model/errors.h"
#include "protection/assessment.h"
#include "protection/attack_vectors.h"
#include "protection/mitigations.h"
#include "protection/state.h"
#include "protection/virtual_machine.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct StatusArguments {
  std::string encoding;
  std::optional<std::string> dump;
  std::optional<std::string> command_line;
  Format format = Format::table;
};

struct ShownMachine : DumpedMachine {
  std::string cpuinfo;  // Only of this machine itself.
};

std::string switch_word(const Assessment& assessment, const std::string& file,
                        const std::string& line) {
  const bool on = std::ranges::count(assessment.on, file) > 0;
  if (std::ranges::count(assessment.off, file) > 0) return on ? "partly off" : "off";
  if (!on) return "";
  // Only programs that ask for it get it, and pay for it.
  return contains(line, "via prctl") ? "opt-in" : "on";
}

std::vector<std::string> status_notes(const ShownMachine& machine, const Assessment& assessment) {
  constexpr std::size_t longest_quote = 100;
  std::vector<std::string> notes = assessment.notes;
  std::ranges::copy(virtual_machine_notes(machine.cpuinfo, machine.state),
                    std::back_inserter(notes));
  for (const auto& line : machine.unidentified) {
    notes.push_back(fmt::format("Line {} is left out, since it gives no known name or state: '{}'",
                                line.number, shorten(trim(line.text), longest_quote)));
  }
  return notes;
}

void write_status_fields(JsonWriter& json, const ShownMachine& machine) {
  const State& state = machine.state;
  const Assessment assessment = assess(state);
  json.field("configuration", assessment.configuration).field("reason", assessment.reason);
  json.field_or_null("kernel", state.kernel)
      .field("command_line", state.command_line)
      .field_or_null("smt", state.smt);
  json.objects("vulnerabilities", state.vulnerabilities, [&](const auto& entry) {
    json.field("name", entry.first)
        .field("status", name_of(status_of(entry.second)))
        .field("text", entry.second);
    json.field_or_null("switch", switch_word(assessment, entry.first, entry.second))
        .field("cves", cves_of(entry.first));
  });
  json.field_or_null("host", machine.host)
      .field("opt_outs", opt_out_names(opt_outs_in(state.command_line.value_or(""))))
      .field("notes", status_notes(machine, assessment));
}

std::string status_json(const std::vector<ShownMachine>& machines) {
  return json_document([&](JsonWriter& json) {
    if (machines.size() == 1) {
      write_status_fields(json, machines.front());
      return;
    }
    json.objects("machines", machines,
                 [&](const ShownMachine& machine) { write_status_fields(json, machine); });
  });
}

void add_status(Page& page, const ShownMachine& machine) {
  const State& state = machine.state;
  const Assessment assessment = assess(state);
  Bullets facts{.items = {fmt::format("Configuration: {} ({})", assessment.configuration,
                                      assessment.reason)}};
  if (!state.kernel.empty()) facts.items.push_back("Kernel: " + state.kernel);
  if (!state.smt.empty()) facts.items.push_back("SMT: " + state.smt);
  for (const auto& note : status_notes(machine, assessment)) facts.items.push_back(note);
  Table table{.alignment = "llll",
              .header = {"vulnerability", "status", "switch", "the kernel says"}};
  for (const auto& [file, line] : state.vulnerabilities) {
    table.lines.push_back(
        {{file, name_of(status_of(line)), switch_word(assessment, file, line), line}});
  }
  page.emplace_back(facts);
  page.emplace_back(table);
}

std::string status_table(const std::vector<ShownMachine>& machines) {
  Page page;
  for (const auto& machine : machines) {
    if (machines.size() > 1)
      page.emplace_back(Heading{machine.host.empty() ? "Unnamed machine" : machine.host});
    add_status(page, machine);
  }
  return as_terminal_text(page, terminal_of(STDOUT_FILENO));
}

std::vector<ShownMachine> machines_to_show(const StatusArguments& arguments) {
  if (!arguments.dump) return {{{.state = read_running_state()}, read_if_present("/proc/cpuinfo")}};
  std::vector<ShownMachine> machines;
  for (auto& dumped :
       read_state_dump(read_program_output(*arguments.dump, arguments.encoding), *arguments.dump))
    machines.push_back({std::move(dumped)});
  return machines;
}

Exit show_status(const StatusArguments& arguments) {
  auto machines = machines_to_show(arguments);
  if (arguments.command_line) {
    if (arguments.command_line->starts_with("GRUB_CMDLINE")) {
      throw InputError(
          "--cmdline takes what /proc/cmdline holds, without the name and quotes of a GRUB "
          "setting");
    }
    for (auto& machine : machines) machine.state.command_line = arguments.command_line;
  }
  print_data(arguments.format == Format::json ? status_json(machines) : status_table(machines));
  return Exit::done;
}

Action declare_status(CLI::App& parser) {
  const auto arguments = std::make_shared<StatusArguments>();
  add_text(
      parser,
      {"--from", "FILE", "Read a saved lscpu or vulnerabilities dump in place of this machine"},
      arguments->dump);
  add_text(parser, {"--cmdline", "TEXT", "The kernel command line that goes with it"},
           arguments->command_line);
  add_format_option(parser, arguments->format);
  add_encoding_option(parser, arguments->encoding);
  return [arguments] { return show_status(*arguments); };
}

}  // namespace

CommandSpec status_command() { return {"status", "Say which protections are on", declare_status}; }

}  // namespace mitsuite
