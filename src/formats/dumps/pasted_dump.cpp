#include "formats/dumps/pasted_dump.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>

#include "model/errors.h"
#include "protection/mitigations.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string without_margin(std::string_view line) {
  // Mail quotes, comment marks, line numbers and dmesg's seconds.
  static const RE2 margin(R"(^(?:(?:\s*>)+ ?|(?:#|//)(?: |$)|\s*\d+[\t:] ?|\[\s*\d+\.\d+\] ))");
  static const RE2 time_stamp(R"(^\[?(?:\d{4}-\d\d-\d\d[T ])?\d\d:\d\d:\d\d\S* )");
  // An item of Ansible's stdout_lines, a spreadsheet's cell, or Markdown's code.
  static const RE2 quoted(R"re(^\s*(?:- )?["'`]([^"`]*)["'`],?\s*$)re");
  std::string text = replace_all(replace_all(std::string(line), "：", ":"), "\u202F", " ");
  RE2::Replace(&text, time_stamp, "");
  RE2::Replace(&text, margin, "");
  RE2::Replace(&text, quoted, R"(\1)");
  return text;
}

// Splits the lines that hold a whole dump: Phoronix's "a: ... + b: ...", and `ansible -o`.
std::vector<PastedLine> unfolded_lines(std::string_view text) {
  static const RE2 phoronix_title(R"(^\s*Security(?: Details| Notes)?\s*[:-]\s*)");
  static const RE2 phoronix_item(R"((?:^\s*| )\+ ([a-z0-9_]+: ))");
  static const RE2 ansible_output(R"( \| \(stdout\) )");
  std::vector<PastedLine> unfolded;
  std::size_t number = 0;
  for (const auto original : lines(text)) {
    ++number;
    std::string line = without_margin(original);
    // Ansible repeats this field as stdout_lines.
    if (trim(line).starts_with("\"stdout\":")) continue;
    RE2::Replace(&line, phoronix_title, "");
    RE2::GlobalReplace(&line, phoronix_item, "\n\\1");
    RE2::Replace(&line, ansible_output, "\n");
    line = replace_all(line, "\\n", "\n");
    if (line.starts_with('\n')) line.erase(0, 1);
    for (const auto piece : split(line, "\n"))
      unfolded.push_back({.number = number, .text = std::string(piece)});
  }
  return unfolded;
}

bool mentions_known_file(std::string_view text) {
  const std::string spelled = replace_all(lower(text), " ", "_");
  return std::ranges::any_of(known_vulnerability_files(),
                             [&](const std::string& file) { return contains(spelled, file); });
}

// The host that the following lines belong to, if this line announces one.
std::optional<std::string> announced_host(const std::vector<PastedLine>& all, std::size_t index) {
  static const RE2 pssh(R"(^\[\d+\] [\d:]+ \[(?:SUCCESS|FAILURE)\] (\S+))");
  static const RE2 ansible(R"(^(\S+) \| (?:CHANGED|SUCCESS|FAILED|UNREACHABLE))");
  static const RE2 playbook(R"(^(?:ok|changed): \[([^\] ]+)\])");
  static const RE2 prompt(R"(^\s*(?:\(\S+\) )?\[?[\w.-]+@([\w.-]+)(?:[: ][^$#%]*)?[$#%](?:\s|$))");
  static const RE2 banner(R"(^(?:={3,}|-{3,}|#{2,}) *(\w[\w.-]*) *[=#-]*$)");
  static const RE2 salt(R"(^([a-z0-9][\w.-]*):$)");
  static const RE2 rule(R"(-{5,})");
  const std::string& line = all[index].text;
  std::string host;
  for (const RE2* pattern : {&pssh, &ansible, &playbook, &prompt}) {
    if (RE2::PartialMatch(line, *pattern, &host)) return host;
  }
  for (const RE2* pattern : {&banner, &salt}) {
    const bool next_is_value = index + 1 < all.size() && starts_with_status(all[index + 1].text);
    if (!next_is_value && RE2::PartialMatch(line, *pattern, &host)) return host;
  }
  // `clush -b` and dshbak put the names between two rules.
  const bool between_rules = index > 0 && index + 1 < all.size() &&
                             RE2::FullMatch(all[index - 1].text, rule) &&
                             RE2::FullMatch(all[index + 1].text, rule);
  if (between_rules && !mentions_known_file(line)) return std::string(trim(line));
  return std::nullopt;
}

struct PrefixedLine {
  std::string host;
  std::string rest;
};

// "web1: ...", "web1 | ...", "[web1] ...", or the folder "web1/sys/..." of a collected report.
std::optional<PrefixedLine> split_host_prefix(const std::string& line) {
  static const RE2 bracketed(R"(\s*\[([\w.@:-]+)\]:? ?(?:out: )?(.*))");
  static const RE2 before_path(R"(\s*(?:\./)?([\w/.@-]*\w) *(/sys/devices/.*))");
  static const RE2 delimited(R"(\s*(\w[\w.@-]*)(?:: ?| +\| ?|\t)(.*))");
  PrefixedLine parts;
  for (const RE2* pattern : {&bracketed, &delimited}) {
    if (RE2::FullMatch(line, *pattern, &parts.host, &parts.rest)) return parts;
  }
  // Without a value, the word before the path is a command such as `cat`.
  const bool has_folder = RE2::FullMatch(line, before_path, &parts.host, &parts.rest);
  if (has_folder && contains(parts.rest, ":")) return parts;
  return std::nullopt;
}

// A prefix is a host's name if a vulnerability's name follows it somewhere.
std::set<std::string> prefix_hosts(const std::vector<PastedLine>& all) {
  std::set<std::string> hosts;
  for (const auto& line : all) {
    const auto parts = split_host_prefix(line.text);
    // "grep: PATH: Permission denied" and the "bugs" line of /proc/cpuinfo name no host.
    if (!parts || parts->host == "bugs" || parts->host == "grep" || parts->host == "cat") continue;
    if (!starts_with_status(parts->rest) && mentions_known_file(parts->rest))
      hosts.insert(parts->host);
  }
  return hosts;
}

// Newer versions of lscpu nest the fields under "children".
std::vector<PastedLine> lscpu_fields(const nlohmann::json& document, std::size_t number) {
  std::vector<PastedLine> fields;
  std::vector<const nlohmann::json*> pending = {&document};
  while (!pending.empty()) {
    const nlohmann::json& node = *pending.back();
    pending.pop_back();
    if (!node.is_structured()) continue;
    for (auto child = node.rbegin(); child != node.rend(); ++child) pending.push_back(&*child);
    if (!node.contains("field") || !node["field"].is_string()) continue;
    const bool has_data = node.contains("data") && node["data"].is_string();
    // Laid out in columns, as lscpu prints them.
    fields.push_back({.number = number,
                      .text = fmt::format("{:<60} {}", node["field"].get<std::string>(),
                                          has_data ? node["data"].get<std::string>() : "")});
  }
  for (auto& field : fields) field.text = without_margin(field.text);
  return fields;
}

void expand_lscpu_json(PastedSection& section, const std::string& source) {
  std::string text;
  for (const auto& line : section.lines) text += line.text + "\n";
  const auto key = text.find("\"lscpu\"");
  const auto start = text.rfind('{', key);
  if (key == std::string::npos || start == std::string::npos) return;
  const std::string json = text.substr(start, text.rfind('}') - start + 1);
  const auto document = nlohmann::json::parse(json, nullptr, /*allow_exceptions=*/false);
  if (document.is_discarded()) {
    throw InputError(
        source + " looks like the output of `lscpu --json`, but is not one whole JSON document");
  }
  section.lines = lscpu_fields(document, section.lines.front().number);
}

}  // namespace

std::vector<PastedSection> split_paste(std::string_view text, const std::string& source) {
  const auto all = unfolded_lines(text);
  const auto hosts = prefix_hosts(all);
  std::vector<PastedSection> sections;
  std::map<std::string, std::size_t> section_of;
  std::string host;
  for (std::size_t i = 0; i < all.size(); ++i) {
    PastedLine line = all[i];
    const auto parts = split_host_prefix(line.text);
    if (const auto announced = announced_host(all, i)) {
      host = *announced;
      line.text = "$ " + line.text;  // Kept, since a command can name the file that follows.
    } else if (parts && hosts.contains(parts->host)) {
      host = parts->host;
      line.text = parts->rest;
    }
    const auto [entry, is_new] = section_of.try_emplace(host, sections.size());
    if (is_new) sections.push_back({.host = host});
    sections[entry->second].lines.push_back(line);
  }
  // People often leave out the first prompt when they copy from one machine.
  if (sections.size() == 2 && sections.front().host.empty()) {
    auto& named = sections.back().lines;
    named.insert(named.begin(), sections.front().lines.begin(), sections.front().lines.end());
    sections.erase(sections.begin());
  }
  for (auto& section : sections) expand_lscpu_json(section, source);
  return sections;
}

const std::vector<std::string>& known_vulnerability_files() {
  static const std::vector<std::string> files = [] {
    std::vector<std::string> names = {"old_microcode"};
    for (const auto& mitigation : mitigations()) names.push_back(mitigation.file);
    return names;
  }();
  return files;
}

bool starts_with_status(std::string_view text) {
  return status_of(trim(text)) != Status::unknown || lower(trim(text)).starts_with("unknown");
}

}  // namespace mitsuite
