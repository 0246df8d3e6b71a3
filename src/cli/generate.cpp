#include <fmt/core.h>

#include "cli/console.h"
#include "model/text.h"

// The man page and the shell completions, made at build time from the commands' own descriptions.
namespace mitsuite {
namespace {

std::vector<CommandSpec> visible_commands() {
  std::vector<CommandSpec> visible = commands();
  std::erase_if(visible, [](const CommandSpec& command) { return command.summary.empty(); });
  return visible;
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
each what the protections cost and how sure that is. The manual is in /usr/share/doc/mitsuite.
.SH COMMANDS
)";
  for (const auto& command : visible_commands()) {
    text += fmt::format(".SS {}\n{}.\n", join(split_list(command.name + "," + command.alias)),
                        roff(command.summary));
    for (const auto& parameter : command.parameters) {
      text += fmt::format(".TP\n\\fB{}\\fR {}\n{}.\n", roff(parameter.name),
                          roff(parameter.placeholder), roff(parameter.help));
    }
  }
  return text + R"(.SH EXIT STATUS
0 done; 1 a job, a route or an upload failed; 2 wrong usage or unusable input; 3 \-\-fail\-above was exceeded;
4 \-\-fail\-above cannot tell; 130 interrupted.
.SH ENVIRONMENT
.TP
.B MITSUITE_HOME
Holds results/, and your own profiles/ and suites/. The default is $XDG_DATA_HOME/mitsuite.
.TP
.B MITSUITE_UPLOAD_TOKEN
The token of an http upload.
.TP
.B NO_COLOR
Turns colour and the progress bar off.
)";
}

// The kinds of `mitsuite list` that a command's first argument can name.
std::string listed_kinds(const CommandSpec& command) {
  const std::string first = command.parameters.front().name;
  if (first == "TARGET") return "suites profiles";
  return first == "INPUT" || first == "NAME" ? "results" : "";
}

constexpr const char* list_names =
    "$(for kind in {}; do mitsuite list $kind 2>/dev/null | sed '1d; /^(none)/d; s/  .*//'; done)";

std::string bash_completion() {
  std::string cases;
  std::string names;
  for (const auto& command : visible_commands()) {
    std::string options = "--help";
    for (const auto& parameter : command.parameters)
      options += parameter.name.starts_with('-') ? " " + parameter.name : "";
    cases += fmt::format("    {}) options='{}' kinds='{}' ;;\n",
                         join(split_list(command.name + "," + command.alias), "|"), options,
                         listed_kinds(command));
    names += command.name + " ";
  }
  return fmt::format(R"sh(_mitsuite() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} options='--help --version' kinds='' kind choices
  case ${{COMP_WORDS[1]}} in
{}  esac
  if [[ $word == -* ]]; then choices=$options
  elif ((COMP_CWORD == 1)); then choices='{}'
  elif [[ ${{COMP_WORDS[COMP_CWORD - 1]}} == --via ]]; then choices='current guest reboot runtime'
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
                     cases, names, fmt::format(list_names, "$kinds"));
}

std::string zsh_completion() {
  std::string summaries;
  std::string cases;
  for (const auto& command : visible_commands()) {
    summaries += "    " + shell_quote(command.name + ":" + command.summary) + "\n";
    cases += fmt::format("  {}) kinds=({}); _arguments",
                         join(split_list(command.name + "," + command.alias), "|"),
                         listed_kinds(command));
    for (const auto& parameter : command.parameters) {
      if (!parameter.name.starts_with('-')) continue;
      cases += " \\\n    " +
               shell_quote(fmt::format("{}{}[{}]{}", parameter.kind == Parameter::values ? "*" : "",
                                       parameter.name, parameter.help,
                                       parameter.kind == Parameter::flag ? "" : ":value:_files"));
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

Exit generate_file(const Arguments& arguments) {
  const std::string kind = arguments.choice("KIND", {"man", "bash", "zsh"});
  print_data(kind == "man" ? man_page() : (kind == "bash" ? bash_completion() : zsh_completion()));
  return Exit::done;
}

}  // namespace

CommandSpec generate_command() {
  return {"generate", "", {{"KIND", Parameter::required}}, generate_file};
}

}  // namespace mitsuite
