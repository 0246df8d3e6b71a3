#include "formats/dumps/state_dump.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <optional>

#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// One line, split into what may be a vulnerability's name and its state.
struct DumpRow {
  PastedLine line;
  std::string key;
  std::string separator;
  std::string value;
  std::string file;  // The name in sysfs, once the key is identified.
};

// The words around a name in lscpu's language, as in "Schwachstelle Mds".
struct KeyAffixes {
  std::string prefix;
  std::string suffix;

  auto operator<=>(const KeyAffixes&) const = default;
};

std::size_t indentation(const std::string& line) {
  return std::min(line.find_first_not_of(" \t"), line.size());
}

bool is_known_file(const std::string& name) {
  return std::ranges::count(known_vulnerability_files(), name) > 0;
}

// "spectre_v2" for lscpu's "Spectre v2". Empty for text that no file could be called.
std::string file_name_of(std::string_view title) {
  static const RE2 file_name("[a-z][a-z0-9_]*");
  std::string name = replace_all(lower(trim(title)), " ", "_");
  return RE2::FullMatch(name, file_name) ? name : "";
}

std::string lscpu_title(const std::string& file) {
  std::string title = replace_all(file, "_", " ");
  title.front() = static_cast<char>(title.front() - 'a' + 'A');
  return title;
}

DumpRow split_row(const PastedLine& line) {
  // The optional number is that of `grep -n`.
  static const RE2 with_path(
      R"(^(?:.*\W)?vulnerabilities/([a-z0-9_]+)(?:[\s:=|,;"`<>-]+(?:1:)?(.*?))?[\s|"]*$)");
  static const RE2 two_paths("vulnerabilities/.*vulnerabilities/");
  static const RE2 heading(R"(^\s*==> (?:\./)?([a-z0-9_]+) <==\s*$)");
  static const RE2 with_status(
      R"(^[\s|*"+-]*(?:\./)?(.*?)([\s:=|,;"*]+(?:1:)?))"
      R"(((?:KVM: )?(?i:Not affected|Mitigation|Vulnerable|Processor vulnerable|Unknown)\b.*?))"
      R"([\s|"]*$)");
  static const RE2 with_colon(R"(^\s*(?:\./)?([^:]*?)(\s*:\s*|\s*$)(.*?)\s*$)");
  DumpRow row{.line = line};
  if (RE2::PartialMatch(line.text, two_paths)) return row;
  if (RE2::PartialMatch(line.text, with_path, &row.file, &row.value)) return row;
  if (RE2::PartialMatch(line.text, heading, &row.file)) return row;
  if (starts_with_status(line.text)) return row;
  if (!RE2::PartialMatch(line.text, with_status, &row.key, &row.separator, &row.value))
    RE2::PartialMatch(line.text, with_colon, &row.key, &row.separator, &row.value);
  return row;
}

// lscpu translates the word "Vulnerability", but never a name or a state. So the words that most
// often surround the names that we know are that translation.
KeyAffixes learn_affixes(const std::vector<DumpRow>& rows) {
  std::map<KeyAffixes, int> votes;
  for (const auto& row : rows) {
    if (!starts_with_status(row.value) || !contains(row.separator, ":")) continue;
    for (const auto& file : known_vulnerability_files()) {
      if (file_name_of(row.key) == file) ++votes[{}];
      const auto at = row.key.find(lscpu_title(file));
      if (at == std::string::npos || row.key.size() == file.size()) continue;
      ++votes[{.prefix = row.key.substr(0, at), .suffix = row.key.substr(at + file.size())}];
    }
  }
  const auto most =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  return most == votes.end() ? KeyAffixes{} : most->first;
}

std::string name_within(std::string_view key, const KeyAffixes& affixes) {
  const std::size_t length = affixes.prefix.size() + affixes.suffix.size();
  if (length == 0 || key.size() <= length) return "";
  if (!key.starts_with(affixes.prefix) || !key.ends_with(affixes.suffix)) return "";
  return file_name_of(key.substr(affixes.prefix.size(), key.size() - length));
}

std::string identify_key(const std::string& key, const KeyAffixes& translated) {
  if (std::string name = file_name_of(key); is_known_file(name)) return name;
  if (std::string name = name_within(key, {.prefix = "Vulnerability "}); !name.empty()) return name;
  return name_within(key, translated);
}

// A bare name that we do not know, such as a newer kernel adds, counts only if it is set exactly
// like a known one of the same list.
bool is_set_like(const DumpRow& row, const DumpRow& known) {
  const std::string name = file_name_of(row.key);
  if (name.empty() || !starts_with_status(row.value)) return false;
  if (indentation(row.line.text) != indentation(known.line.text)) return false;
  const auto value_column = [](const DumpRow& one) {
    return one.key.size() + one.separator.size();
  };
  const bool aligned = value_column(row) == value_column(known) && row.separator.size() > 1;
  if (known.key == known.file)
    return row.key == name && (aligned || row.separator == known.separator);
  return known.key == lscpu_title(known.file) && row.key == lscpu_title(name) && aligned;
}

template <typename Iterator>
void identify_new_names(Iterator first, const Iterator& last) {
  const DumpRow* known = nullptr;
  for (; first != last; ++first) {
    DumpRow& row = *first;
    if (is_known_file(row.file)) {
      known = &row;
    } else if (known != nullptr && row.file.empty() && is_set_like(row, *known)) {
      row.file = file_name_of(row.key);
    } else if (known != nullptr && indentation(row.line.text) <= indentation(known->line.text)) {
      known = nullptr;
    }
  }
}

std::vector<DumpRow> identified_rows(const PastedSection& section) {
  std::vector<DumpRow> rows;
  rows.reserve(section.lines.size());
  for (const auto& line : section.lines) rows.push_back(split_row(line));
  const KeyAffixes affixes = learn_affixes(rows);
  for (auto& row : rows) {
    if (row.file.empty()) row.file = identify_key(row.key, affixes);
  }
  identify_new_names(rows.begin(), rows.end());
  identify_new_names(rows.rbegin(), rows.rend());
  return rows;
}

bool mentions_status(const std::string& line) {
  static const RE2 status(R"(\b(?:Not affected|Mitigation|Vulnerable)\b)");
  return RE2::PartialMatch(line, status);
}

constexpr const char* dump_advice =
    "save the output of `grep -r . /sys/devices/system/cpu/vulnerabilities` or of `lscpu`";

// No state names a vulnerability and then gives another state.
bool holds_another_entry(const std::string& value) {
  static const RE2 entry("(?:" + join(known_vulnerability_files(), "|") +
                         ")_?:?_*(?:not_affected|mitigation|vulnerable|kvm:|unknown)");
  return RE2::PartialMatch(replace_all(lower(value), " ", "_"), entry);
}

// Its lines word the protections in another way, and leave some out.
void refuse_kernel_log(std::string_view text, const std::string& source) {
  static const RE2 log_line(R"((?m)(?:^|\] |kernel: )Spectre V[12] : )", RE2::Latin1);
  const bool is_dump_too = contains(text, "spectre_v2:") || contains(text, "Spectre v2:");
  if (!is_dump_too && RE2::PartialMatch(std::string(text), log_line))
    throw InputError(fmt::format("{} is the kernel's log, which does not give the state; {}",
                                 source, dump_advice));
}

// Joins the lines of one machine's dump into one value for each file.
class DumpReader {
 public:
  DumpReader(const PastedSection& section, std::string source)
      : rows_(identified_rows(section)),
        source_(std::move(source)),
        machine_{.host = section.host} {
    const auto length = [](const DumpRow& row) { return row.line.text.size(); };
    for (const auto& row : rows_) width_ = std::max(width_, length(row));
    has_right_edge_ = width_ == usual_terminal || std::ranges::count(rows_, width_, length) > 2;
  }

  DumpedMachine read() {
    while (next_ < rows_.size()) {
      DumpRow row = rows_[next_];
      ++next_;
      if (row.file.empty()) {
        if (mentions_status(row.line.text)) machine_.unidentified.push_back(row.line);
        continue;
      }
      if (row.value.empty()) take_value_from_below(row);
      if (row.value.empty()) continue;
      append_wrapped_lines(row);
      store(row);
    }
    return machine_;
  }

 private:
  // `head`, `tail` and `more` print the name above the value.
  void take_value_from_below(DumpRow& row) {
    std::size_t below = next_;
    while (below < rows_.size() && rows_[below].line.text.find_first_not_of(" :-") == npos) ++below;
    if (below == rows_.size() || !starts_with_status(rows_[below].line.text)) return;
    row.value = trim(rows_[below].line.text);
    next_ = below + 1;
  }

  bool continues(const DumpRow& entry, const DumpRow& row) const {
    // Words that occur in the kernel's lines and seldom open a line of anything else.
    static const RE2 kernel_words(
        R"(\b(?:IBPB|IBRS|IBRS_FW|STIBP|RSB|PBRSB|eIBRS|BHI|BHB|SMT|VMX|KVM|swapgs|__user|usercopy)"
        R"(|sanitization|barriers?|prctl|seccomp|microcode|flush(?:es)?|thunks?|filling|sequence)"
        R"(|loop|conditional|buffers|boundary)\b|^(?:affected|disabled|vulnerable|unknown|status)\b)");
    static const RE2 something_else(R"(:  |[=$@{}?]|```|^\s*$)");
    const std::string& text = row.line.text;
    if (!row.file.empty() || RE2::PartialMatch(text, something_else)) return false;
    if (indentation(text) > indentation(entry.line.text)) return true;
    const bool stands_alone = starts_with_status(row.value) && !file_name_of(row.key).empty() &&
                              row.key != "BHI" && row.key != "SMT";
    if (stands_alone || starts_with_status(text)) return false;
    const std::size_t previous_length = rows_[next_ - 1].line.text.size();
    return previous_length >= narrowest_wrap &&
           (was_cut_at_edge(row) || RE2::PartialMatch(text, kernel_words));
  }

  // lscpu and terminals cut at the edge, within a word if need be. People wrap between words.
  bool was_cut_at_edge(const DumpRow& row) const {
    constexpr std::size_t least_value_column = 20;
    const std::string& previous = rows_[next_ - 1].line.text;
    if (previous.size() != width_ || previous.ends_with(' ')) return false;
    const std::size_t indent = indentation(row.line.text);
    return indent > least_value_column || (indent == 0 && has_right_edge_);
  }

  void append_wrapped_lines(DumpRow& entry) {
    const std::size_t value_column = entry.line.text.rfind(entry.value);
    for (; next_ < rows_.size() && continues(entry, rows_[next_]); ++next_) {
      const bool cut_before_space = indentation(rows_[next_].line.text) > value_column;
      if (cut_before_space || !was_cut_at_edge(rows_[next_])) entry.value += ' ';
      entry.value += trim(rows_[next_].line.text);
    }
  }

  void store(const DumpRow& row) {
    if (!starts_with_status(row.value)) {
      machine_.unidentified.push_back(row.line);
      return;
    }
    if (holds_another_entry(row.value)) {
      throw InputError(fmt::format(
          "{}:{}: several vulnerabilities are on one line, so the line breaks are lost; {}",
          source_, row.line.number, dump_advice));
    }
    // lscpu and Phoronix each respell the kernel's "Mitigation: ".
    static const RE2 respelled("^(KVM: )?Mitigation(?:;| of) ");
    static const RE2 padding(R"(\s+)");
    std::string value = row.value;
    RE2::GlobalReplace(&value, padding, " ");
    RE2::Replace(&value, respelled, R"(\1Mitigation: )");
    const auto [entry, is_new] = machine_.state.vulnerabilities.try_emplace(row.file, value);
    if (is_new || letters_of(entry->second) == letters_of(value)) return;
    throw InputError(fmt::format(
        "{}:{}: {} appears twice with different values; give one dump per file, or put a line "
        "such as '=== web1 ===' above each",
        source_, row.line.number, row.file));
  }

  static std::string letters_of(std::string value) {
    std::erase_if(value, [](char letter) { return contains(" :;,", {&letter, 1}); });
    return value;
  }

  static constexpr std::size_t npos = std::string::npos;
  static constexpr std::size_t narrowest_wrap = 40;
  static constexpr std::size_t usual_terminal = 80;

  std::vector<DumpRow> rows_;
  std::string source_;
  DumpedMachine machine_;
  std::size_t width_ = 0;
  bool has_right_edge_ = false;  // A terminal has cut the longest lines.
  std::size_t next_ = 0;
};

}  // namespace

std::vector<DumpedMachine> read_state_dump(std::string_view text, const std::string& source) {
  refuse_kernel_log(text, source);
  std::vector<DumpedMachine> machines;
  std::vector<PastedLine> strays;
  for (const auto& section : split_paste(text, source)) {
    DumpedMachine machine = DumpReader(section, source).read();
    if (machine.state.vulnerabilities.empty()) {
      strays.insert(strays.end(), machine.unidentified.begin(), machine.unidentified.end());
    } else {
      machines.push_back(std::move(machine));
    }
  }
  if (!machines.empty()) {
    auto& unidentified = machines.front().unidentified;
    unidentified.insert(unidentified.end(), strays.begin(), strays.end());
    return machines;
  }
  const std::string cause =
      strays.empty() ? ""
                     : fmt::format(" that give both a name and a state (line {} is '{}')",
                                   strays.front().number, shorten(trim(strays.front().text), 80));
  throw InputError(
      fmt::format("{} holds no vulnerability lines{}; {}", source, cause, dump_advice));
}

State parse_state_dump(std::string_view text, const std::string& source) {
  const auto machines = read_state_dump(text, source);
  if (machines.size() > 1) {
    throw InputError(fmt::format("{} holds the states of {} machines; give one dump per file",
                                 source, machines.size()));
  }
  return machines.front().state;
}

}  // namespace mitsuite
