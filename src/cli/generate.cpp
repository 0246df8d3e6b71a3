#include <fmt/format.h>

#include "cli/console.h"
#include "cli/described_commands.h"
#include "cli/reference_pages.h"
#include "model/plan.h"
#include "text/text.h"

// The man page, the shell completions and two pages of the reference, from what the program knows.
namespace mitsuite {
namespace {

enum class GeneratedFile { man, bash, zsh, commands, profiles };
constexpr auto enum_names(GeneratedFile /*unused*/) {
  return std::array{"man", "bash", "zsh", "commands", "profiles"};
}

std::string roff(const std::string& text) {
  return "\\&" + replace_all(replace_all(text, "-", "\\-"), "'", "\\(aq");
}

std::string man_page() {
  std::string text = ".TH MITSUITE 1 \"\" \"mitsuite " MITSUITE_VERSION R"(" "User Commands"
.SH NAME
mitsuite \- measure what the CPU-vulnerability protections cost your workloads
.SH SYNOPSIS
.B mitsuite
.I command
.RI [ argument ...]
.SH DESCRIPTION
Runs real servers and operating system benchmarks with the default protections and with mitigations=off, and says for
each what the protections cost and how sure that is. The manual is in share/doc/mitsuite, under /usr or /usr/local.
.SH COMMANDS
)";
  for (const auto& command : visible_commands()) {
    text += fmt::format(".SS {}\n{}.\n", name_and_alias(command, ", "), roff(command.summary));
    for (const auto& parameter : command.parameters) {
      text += fmt::format(".TP\n\\fB{}\\fR {}\n{}.\n", roff(parameter.name),
                          roff(parameter.placeholder), roff(parameter.help));
    }
  }
  return text + R"(.SH EXIT STATUS
0 done; 1 a job, a route or an upload failed; 2 wrong usage or unusable input; 3 a gate such as
\-\-fail\-above failed; 4 a gate cannot tell; 130 interrupted.
.SH ENVIRONMENT
.TP
.B MITSUITE_PHORONIX
Folders with Phoronix's test-profiles and test-suites, separated by colons. By default, those of an installed Phoronix.
.TP
.B MITSUITE_HOME
Holds results/, and your own profiles/ and suites/. The default is $XDG_DATA_HOME/mitsuite.
.TP
.B MITSUITE_UPLOAD_TOKEN
The token of an http upload.
.TP
.B COLUMNS
The width to which tables and messages are fitted. The default is that of the terminal.
.TP
.B NO_COLOR
Turns colour and the progress bar off.
)";
}

// The kinds of `mitsuite list` that a command's first argument can name.
std::string listed_kinds(const DescribedCommand& command) {
  const std::string first = command.parameters.front().name;
  if (first == "TARGET") return "suites profiles";
  return first == "INPUT" || first == "NAME" || first == "ACTION" ? "results" : "";
}

constexpr const char* list_names =
    "$(for kind in {}; do COLUMNS= mitsuite list $kind 2>/dev/null | sed '1d; /^(none)/d; s/  "
    ".*//'; done)";

std::string bash_completion() {
  std::string cases;
  std::string names;
  for (const auto& command : visible_commands()) {
    std::string options = "--help";
    for (const auto& parameter : command.parameters)
      options += parameter.is_option() ? " " + parameter.name : "";
    cases += fmt::format("    {}) options='{}' kinds='{}' ;;\n", name_and_alias(command, "|"),
                         options, listed_kinds(command));
    names += command.name + " ";
  }
  return fmt::format(R"sh(_mitsuite() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} options='--help --version' kinds='' kind choices
  case ${{COMP_WORDS[1]}} in
{}  esac
  if [[ $word == -* ]]; then choices=$options
  elif ((COMP_CWORD == 1)); then choices='{}'
  elif [[ ${{COMP_WORDS[COMP_CWORD - 1]}} == --via ]]; then choices='{}'
  else choices={}
  fi
  # Matched by hand: compgen would expand what a result's name holds.
  COMPREPLY=()
  local -
  set -f
  for kind in $choices; do [[ $kind != "$word"* ]] || COMPREPLY+=("$kind"); done
}}
complete -o default -F _mitsuite mitsuite
)sh",
                     cases, names, join(all_names<RouteKind>(), " "),
                     fmt::format(list_names, "$kinds"));
}

std::string zsh_completion() {
  std::string summaries;
  std::string cases;
  for (const auto& command : visible_commands()) {
    summaries += "    " + shell_quote(command.name + ":" + command.summary) + "\n";
    cases += fmt::format("  {}) kinds=({}); _arguments", name_and_alias(command, "|"),
                         listed_kinds(command));
    for (const auto& parameter : command.parameters) {
      if (!parameter.is_option()) continue;
      cases += " \\\n    " + shell_quote(fmt::format("{}{}[{}]{}", parameter.repeats ? "*" : "",
                                                     parameter.name, parameter.help,
                                                     parameter.takes_value ? ":value:_files" : ""));
    }
    cases += " '*: :->argument' ;;\n";
  }
  return fmt::format(R"sh(#compdef mitsuite
local -a kinds summaries
local kind state
if ((CURRENT == 2)); then
  summaries=(
{}  )
  _describe command summaries
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
if [[ $state == argument ]]; then
  compadd -- {}
  _files
fi
)sh",
                     summaries, cases, fmt::format(list_names, "$kinds"));
}

Exit generate_file(GeneratedFile file) {
  if (file == GeneratedFile::man) print_data(man_page());
  if (file == GeneratedFile::bash) print_data(bash_completion());
  if (file == GeneratedFile::zsh) print_data(zsh_completion());
  if (file == GeneratedFile::commands) print_data(commands_reference());
  if (file == GeneratedFile::profiles) print_data(profiles_reference());
  return Exit::done;
}

Action declare_generate(CLI::App& parser) {
  const auto arguments = std::make_shared<GeneratedFile>();
  add_choice<GeneratedFile>(parser, {"KIND", "", "man, bash, zsh, commands or profiles"},
                            *arguments)
      ->required();
  return [arguments] { return generate_file(*arguments); };
}

}  // namespace

CommandSpec generate_command() { return {"generate", "", declare_generate}; }

}  // namespace mitsuite
