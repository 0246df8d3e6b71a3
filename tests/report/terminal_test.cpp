#include <fmt/format.h>

#include "formats/text/file.h"
#include "host/programs.h"
#include "report/report.h"
#include "report/terminal_text.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// With MITSUITE_RECORD=1, the files are written instead.
void expect_screens(const std::string& name, const std::function<std::string(Terminal)>& print) {
  // The first screen, less a line for the prompt and one for where a run was saved; and all of it.
  for (const auto& [columns, rows] : {std::pair<std::size_t, std::size_t>(80, 22), {120, 0}}) {
    const fs::path file =
        fs::path(SOURCE_DIR "/tests/report/golden") / fmt::format("{}-{}.txt", name, columns);
    const std::string text = print({.columns = columns, .rows = rows});
    if (rows > 0) {
      EXPECT_LE(lines(text).size(), rows) << text;
    }
    if (environment_value("MITSUITE_RECORD") == "1") write_file(file, text);
    EXPECT_EQ(text, read_bytes(file)) << file;
    for (const auto line : lines(text)) EXPECT_LE(display_width(line), columns) << line;
  }
}

void expect_comparison_screens(const std::string& name, const Result& result) {
  Comparison comparison = compare(result);
  comparison.caption.resumable_result = "servers";
  expect_screens(name, [&](Terminal terminal) { return comparison_table(comparison, terminal); });
}

MadeUpRun server_run(const std::string& date = "2026-11-02") {
  return {.date = date,
          .tests = {{"Redis GET", 0.86},
                    {"PostgreSQL read-only, 64 clients, prepared statements", 0.93},
                    {"Kernel build time", 0.998}},
          .noise = 0.01};
}

SeparateInputs three_nights() {
  MadeUpRun updated = server_run("2026-11-04");
  updated.kernel = "6.1.0-21";
  updated.tests["Redis GET"] = 0.75;
  return made_up_input({server_run(), server_run("2026-11-03"), updated});
}

TEST(Screens, OneMachine) { expect_comparison_screens("one-machine", made_up({server_run()})); }

TEST(Screens, ServerSuite) {
  MadeUpRun run{.tests = {{"GIMP resize time", 0.998}, {"syscall", 0.2}, {"hackbench", 0.7}},
                .noise = 0.01};
  for (const char* name : {"PostgreSQL read-only", "PostgreSQL read-write", "nginx", "Apache"})
    run.services.push_back({.name = name,
                            .throughput = 0.93,
                            .server_cpu = 0.93,
                            .p99 = 0.9,
                            .server_cores = 0.95,
                            .load_cores = 0.2});
  for (const char* name : {"Redis GET", "Redis SET"})
    run.services.push_back(
        {.name = name, .server_cpu = 0.86, .server_cores = 0.6, .load_cores = 0.95});
  expect_comparison_screens("server-suite", made_up({run}));
}

TEST(Screens, Fleet) {
  std::vector<MadeUpRun> runs(14, server_run());
  for (std::size_t i = 0; i < runs.size(); ++i)
    runs[i].machine = fmt::format("web{:02}.example.org", i);
  runs[7].tests["Redis GET"] = 0.7;
  expect_comparison_screens("fleet", made_up(runs));
}

TEST(Screens, EachMitigation) {
  MadeUpRun run = server_run();
  run.sides.insert({{"no-pti", 0.3}, {"no-verw", 0.9}});
  expect_comparison_screens("each-mitigation", made_up({run}));
}

TEST(Screens, Diff) {
  const SeparateInputs inputs = three_nights();
  expect_screens("diff",
                 [&](Terminal terminal) { return diff_table(find_diff(inputs, {}), terminal); });
}

TEST(Screens, History) {
  const SeparateInputs inputs = three_nights();
  expect_screens("history", [&](Terminal terminal) {
    return history_table(find_history(inputs, {}), terminal);
  });
}

TEST(Wrapping, KeepsPathsAndCommandsWhole) {
  EXPECT_EQ(wrap_line("  see /a/very/long/path now", 14, 2),
            "  see\n    /a/very/long/path\n    now\n");
  EXPECT_EQ(wrap_line("  mitsuite resume a --rounds 6", 14), "  mitsuite resume a --rounds 6\n");
  EXPECT_EQ(wrap_line("any  length", 0), "any  length\n");
}

TEST(Wrapping, CutsACellBetweenCharacters) {
  EXPECT_THAT(wrap_cell("数据数据数 ab", 5), ElementsAre("数据", "数据", "数 ab"));
}

TEST(ChangeReports, KeepUsersTextAsText) {
  const std::string hostile = "=<script>|\x1B[2J";
  const SeparateInputs inputs = made_up_input(
      {{.machine = hostile, .tests = {{hostile, 0.9}}},
       {.machine = hostile, .kernel = hostile, .date = "2026-12-01", .tests = {{hostile, 0.8}}}},
      hostile);
  Diff diff = find_diff(inputs, {});
  History history = find_history(inputs, {});
  diff.costs.caption = history.costs.caption = {.title = hostile, .notes = {hostile}};
  for (const auto& page :
       {diff_html(diff), history_html(history), diff_markdown(diff), history_markdown(history)})
    EXPECT_THAT(page, AllOf(Not(HasSubstr("<script")), HasSubstr("&lt;script&gt;")));
  EXPECT_THAT(diff_table(diff) + history_table(history), Not(HasSubstr("\x1B")));
  EXPECT_THAT(as_csv(records_of(diff)) + as_csv(records_of(history)),
              AllOf(Not(HasSubstr(",=")), Not(HasSubstr("\n=")), HasSubstr(",'=")));
}

TEST(NarrowTable, LeavesOutANameThatTheLineAboveHas) {
  const Table table{.alignment = "lr",
                    .lines = {{{"Redis GET", "1"}}, {{"Redis GET, p99 latency", "2"}}}};
  EXPECT_THAT(as_terminal_text({table}, {.columns = 20}),
              HasSubstr("Redis GET      1\n- p99 latency  2\n"));
  EXPECT_THAT(as_terminal_text({table}, {.columns = 80}), HasSubstr("Redis GET, p99 latency  2"));
}

}  // namespace
}  // namespace mitsuite
