#include "report/finding_text.h"

#include <fmt/args.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_map>

#include "analysis/finding_types.h"
#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string filled_in(std::string_view text, const Comparison& comparison, const Finding& one) {
  fmt::dynamic_format_arg_store<fmt::format_context> fields;
  for (const Finding::Value& value : one.values) {
    if (const auto* score = std::get_if<double>(&value)) {
      fields.push_back(score_text(*score));
    } else {
      std::visit([&](const auto& plain) { fields.push_back(plain); }, value);
    }
  }
  const auto add = [&](const char* name, const std::string& content) {
    fields.push_back(fmt::arg(name, content));
  };
  add("baseline", one.baseline.empty() ? comparison.baseline : one.baseline);
  add("configuration", one.configuration);
  if (one.tests.empty()) {
    add("in_tests", "");
  } else if (contains(text, "{")) {
    const std::vector<std::size_t> others(one.tests.begin() + 1, one.tests.end());
    add("tests", test_list_text(comparison, one.tests));
    add("in_tests", " in " + test_list_text(comparison, one.tests));
    add("lack", missing_tests_text(comparison, one.tests));
    add("first_test", test_list_text(comparison, {one.tests.front()}));
    add("other_tests", others.empty()
                           ? ""
                           : fmt::format(" So {} {}.", others.size() == 1 ? "has" : "have",
                                         test_list_text(comparison, others)));
  }
  return fmt::vformat(text, fields);
}

bool belongs_on_first_screen(const Finding& one) {
  return !one.superseded && one.type->listing == Listing::warning;
}

struct SharedWarning {
  const FindingType* type = nullptr;
  std::string text;
  std::vector<std::string> machines;
};

std::vector<SharedWarning> shared_warnings(const Comparison& comparison, WarningDetail detail) {
  std::vector<SharedWarning> shared;
  std::unordered_map<std::string, std::size_t> place_of_text;
  for (const Finding& one : comparison.findings) {
    if (!one.type->is_warning() ||
        (detail == WarningDetail::first_screen && !belongs_on_first_screen(one)))
      continue;
    const std::string text = text_of(comparison, one);
    const auto [entry, is_new] = place_of_text.try_emplace(text, shared.size());
    if (is_new) shared.push_back({.type = one.type, .text = text});
    // A machine's warnings stand together, so a repeat can only be the last one named.
    auto& machines = shared[entry->second].machines;
    const bool is_repeat = !machines.empty() && machines.back() == one.machine;
    if (!one.machine.empty() && !is_repeat) machines.push_back(one.machine);
  }
  return shared;
}

}  // namespace

std::string text_of(const Comparison& comparison, const Finding& finding) {
  return filled_in(finding.type->text, comparison, finding);
}

std::string gate_text_of(const Comparison& comparison, const Finding& finding) {
  return filled_in(finding.type->gate_text, comparison, finding);
}

std::string left_out_text(const Comparison& comparison, const Finding& finding) {
  if (finding.machine.empty()) return text_of(comparison, finding);
  const std::string test =
      finding.tests.empty() ? "" : ", " + comparison.test_names[finding.tests.front()];
  const std::string run = finding.run.empty() ? "" : " (" + finding.run + ")";
  return fmt::format("{}{}: {}{}: {}", finding.machine, run, finding.configuration, test,
                     text_of(comparison, finding));
}

std::vector<std::string> left_out_sentences(const Comparison& comparison) {
  std::vector<std::string> sentences;
  for (const Finding& one : comparison.findings) {
    if (one.type->listing == Listing::left_out) sentences.push_back(left_out_text(comparison, one));
  }
  return sentences;
}

std::string omission_text(const Omission& omission) { return text_of({}, finding_for(omission)); }

std::vector<std::string> warning_sentences(const Comparison& comparison, WarningDetail detail) {
  const std::vector<SharedWarning> shared = shared_warnings(comparison, detail);
  std::size_t most_of_a_topic = shared.size();
  if (detail != WarningDetail::all) most_of_a_topic = detail == WarningDetail::grouped ? 3 : 1;
  std::map<std::string_view, std::size_t> totals;
  for (const SharedWarning& one : shared) ++totals[one.type->topic];

  std::vector<std::string> sentences;
  std::map<std::string_view, std::size_t> given;
  for (const auto& [type, text, machines] : shared) {
    // Each of those about the input is about something else.
    const std::size_t number = type == &finding::input ? 0 : ++given[type->topic];
    if (number > most_of_a_topic) continue;
    const std::string names =
        detail == WarningDetail::all ? join(machines) : short_list_text(machines);
    sentences.push_back(machines.empty() ? text : names + ": " + text);
    if (number == most_of_a_topic && totals[type->topic] > number)
      sentences.back() += fmt::format(" ({} more like it)", totals[type->topic] - number);
  }
  return sentences;
}

std::vector<std::string> warning_topics(const Comparison& comparison) {
  std::vector<std::string> topics;
  for (const Finding& one : comparison.findings) {
    if (belongs_on_first_screen(one) && std::ranges::count(topics, one.type->topic) == 0)
      topics.emplace_back(one.type->topic);
  }
  return topics;
}

std::vector<std::string> warning_sentences(const Scores& scores) {
  std::vector<std::string> sentences = scores.input_warnings;
  for (const auto& omission : scores.result->omissions)
    sentences.push_back("Left out: " + omission_text(omission) + ".");
  for (const auto& machine : scores.emulated_machines)
    sentences.push_back(fmt::format("{}: {}", machine, finding::emulated.text));
  for (const Score& row : scores.rows) {
    if (row.trends)
      sentences.push_back(row.visit->label() + ": " +
                          text_of({.test_names = {row.name}},
                                  {finding::not_settled_for(row.test->is_users_own()), {0}}));
  }
  for (const Visit* visit : scores.dropped_visits) {
    sentences.push_back(fmt::format("{}: measurement {} was dropped, with this reason: {}",
                                    visit->label(), visit->id, visit->exclusion));
  }
  return sentences;
}

}  // namespace mitsuite
