#include "cli/result_listings.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/console.h"
#include "formats/text/file.h"
#include "model/errors.h"
#include "report/json_writer.h"
#include "store/annotations.h"
#include "store/trial_logs.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// "round 1" must not find round 12.
bool names_trial(const TrialLog& log, const std::string& text) {
  const bool ends_in_digit = !text.empty() && contains("0123456789", text.substr(text.size() - 1));
  const std::string name = lower(log.trial);
  if (!ends_in_digit) return contains(name, lower(text));
  return contains(name + ",", lower(text) + ",") || contains(name, lower(text) + " ");
}

std::vector<TrialLog> chosen_logs(const ResultFolder& folder,
                                  const std::vector<std::string>& words) {
  std::vector<TrialLog> logs = find_trial_logs(folder.path(), folder.load());
  if (logs.empty()) throw InputError("that result has no logs");
  for (const auto& word : words) {
    std::erase_if(logs, [&](const TrialLog& log) { return !names_trial(log, word); });
    if (logs.empty())
      throw InputError(
          fmt::format("no trial that is left has '{}' in its name; --list shows the names", word));
  }
  return logs;
}

void write_log_fields(JsonWriter& json, const TrialLog& log) {
  json.field("trial", log.trial).field("failed", log.failed).field("path", log.file.string());
}

}  // namespace

void print_trial_log(const ResultFolder& folder, const std::vector<std::string>& words,
                     Format format) {
  std::vector<TrialLog> logs = chosen_logs(folder, words);
  std::ranges::stable_partition(logs, [](const TrialLog& log) { return !log.failed; });
  const TrialLog& log = logs.back();
  // A workload's output may hold anything, and must not steer the terminal.
  const std::string text = valid_text(read_bytes(log.file));
  if (format == Format::json) {
    return print_data(json_document([&](JsonWriter& json) {
      write_log_fields(json, log);
      json.field("log", text);
    }));
  }
  print_message(
      fmt::format("{}{}:\n  {}", log.trial, log.failed ? " (failed)" : "", log.file.string()));
  if (logs.size() > 1)
    print_message(fmt::format("It is one of {} logs; --list shows them.", logs.size()));
  print_data(text);
}

void print_trial_logs(const ResultFolder& folder, const std::vector<std::string>& words,
                      Format format) {
  const std::vector<TrialLog> logs = chosen_logs(folder, words);
  if (format == Format::json) {
    return print_data(json_document([&](JsonWriter& json) {
      json.objects("logs", logs, [&](const TrialLog& log) { write_log_fields(json, log); });
    }));
  }
  Table table{"ll", {"trial", "outcome"}};
  for (const TrialLog& log : logs)
    table.lines.push_back({{log.trial, log.failed ? "failed" : "done"},
                           log.failed ? Table::Tone::bad : Table::Tone::plain});
  print_page({table});
}

void print_notes(const Result& result, Format format) {
  const std::vector<std::string> notes = notes_of(result);
  if (format == Format::json)
    return print_data(json_document([&](JsonWriter& json) { json.field("notes", notes); }));
  if (notes.empty()) print_message("The result has no note.");
  print_page({Bullets{"", notes}});
}

void print_visits(const Result& result, Format format) {
  if (format == Format::json) {
    return print_data(json_document([&](JsonWriter& json) {
      json.objects("visits", result.visits, [&](const Visit& visit) {
        json.field("id", visit.id)
            .field("machine", visit.machine)
            .field("configuration", visit.configuration);
        json.field("round", visit.round).field_or_null("started", visit.started);
        json.field("tags", visit.tags).field_or_null("dropped", visit.exclusion);
      });
    }));
  }
  Table table{.alignment = "lllrlll",
              .header = {"measurement", "machine", "side", "round", "started", "tags", "dropped"},
              .optional_columns = {4}};
  for (const Visit& visit : result.visits) {
    table.lines.push_back({{visit.id, visit.machine, visit.configuration,
                            visit.round > 0 ? std::to_string(visit.round) : "-", visit.started,
                            join(visit.tags), visit.exclusion}});
  }
  print_page({table});
}

}  // namespace mitsuite
