#include "fuzz/targets.h"

#include "catalog/jobs.h"
#include "codec/messages.h"
#include "formats/dumps/state_dump.h"
#include "formats/phoronix/result_xml.h"
#include "formats/read_result.h"
#include "formats/text/file.h"
#include "host/ledger.h"
#include "merge/merge.h"
#include "model/errors.h"
#include "parsers/parsers.h"
#include "parsers/phoronix_rule.h"
#include "parsers/runs.h"
#include "pooling/result_editor.h"
#include "protection/assessment.h"
#include "protection/state.h"
#include "report/report.h"
#include "store/result_folder.h"
#include "text/text.h"

namespace mitsuite {
namespace {

template <typename Refusal, typename Action>
bool accepted(const Action& action) {
  try {
    action();
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

void fuzz_tool_output(const std::string& bytes) {
  for (const auto& entry : parsers())
    accepted<Failure>([&] { only_run(entry.second(bytes), entry.first); });
  accepted<Failure>([&] { parse_gimp(bytes); });
  accepted<Failure>([&] { parse_duckdb(bytes, "1,2"); });
}

void fuzz_state_dump(const std::string& bytes) {
  accepted<InputError>([&] {
    State state = parse_state_dump(decode_text(bytes, "fuzz"), "fuzz");
    state.command_line = before(bytes, "\n");
    assess(state);
  });
}

// Whatever opens must also be written, and open again.
void fuzz_result(const std::string& bytes) {
  Result result;
  Remarks remarks;
  if (!accepted<InputError>([&] {
        // A form feed separates inputs, so that copies and clashes are reached too.
        std::vector<Input> inputs;
        for (const auto file : split(bytes, "\f"))
          inputs.push_back(input_from_bytes(std::string(file), "fuzz", {}));
        result = merge_inputs(inputs, {}, remarks);
      }))
    return;
  const Comparison comparison = compare(result, {.group_key = GroupKey::vendor});
  comparison_html(comparison);
  as_json(records_of(comparison));
  comparison_markdown(comparison);
  const SeparateInputs alone{result, {"fuzz"}};
  diff_html(find_diff(alone, {}));
  // The command refuses a history with no runs.
  if (const History history = find_history(alone, {}); !history.lines.empty())
    history_html(history);
  scores_table(list_scores(result));
  read_result_xml(write_result_xml(result), "written");
}

const fs::path& fuzz_folder() {
  static Ledger ledger(fs::temp_directory_path());
  static const fs::path folder = ledger.make_folder(fs::temp_directory_path());
  return folder;
}

void fuzz_service_file(const std::string& bytes) {
  const fs::path file = fuzz_folder() / "service.toml";
  write_file(file, bytes);
  accepted<InputError>([&] { expand_jobs(Catalog({}).find(file).selections, {}); });
}

// The files of a profile, and a log for its rules, with a form feed between each two.
void fuzz_profile(const std::string& bytes) {
  const fs::path& folder = fuzz_folder();
  auto parts = split(bytes, "\f");
  parts.resize(7);
  std::size_t index = 0;
  for (const char* name : {"test-definition.xml", "options.xml", "install.sh",
                           "results-definition.xml", "downloads.xml", "suite-definition.xml"}) {
    fs::remove(folder / name);
    if (!parts[index].empty()) write_file(folder / name, parts[index]);
    ++index;
  }
  accepted<InputError>([&] {
    const Job job =
        expand_jobs(Catalog({}).find(folder).selections, {.quick = bytes.size() % 2 == 0}).front();
    for (const auto& rule : job.scripts.result_rules)
      apply_result_rule(rule, parts.back(), job.arguments, "");
  });
}

// A plan on the first line, and its journal below.
void fuzz_journal(const std::string& bytes) {
  accepted<InputError>([&] {
    const Plan plan = decode_plan(before(bytes, "\n"));
    const Journal journal =
        parse_journal(std::string_view(bytes).substr(bytes.find('\n') + 1), plan, "fuzz");
    Result result;
    ResultEditor editor(result);
    for (const auto& visit : journal.visits) editor.add_visit(visit);
    for (const auto& trial : journal.trials)
      editor.add_trial(plan.jobs[trial.job], trial, std::to_string(trial.number));
    write_result_xml(result);
    compare(result);
  });
}

}  // namespace

const std::map<std::string, std::function<void(const std::string&)>>& fuzz_targets() {
  static const std::map<std::string, std::function<void(const std::string&)>> targets = {
      {"tool-output", fuzz_tool_output},
      {"state-dump", fuzz_state_dump},
      {"csv", fuzz_result},
      {"result-xml", fuzz_result},
      {"profile", fuzz_profile},
      {"service-file", fuzz_service_file},
      {"journal", fuzz_journal}};
  return targets;
}

}  // namespace mitsuite
