#include "host/files.h"
#include "runners/analytics_answers.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

Output run_duckdb(Workspace& workspace, const std::string& sql, bool read_only) {
  // No extension is ever fetched, and the memory limit does not follow the machine's.
  workspace.write("script.sql",
                  "SET autoinstall_known_extensions=false; SET memory_limit='2GB';\n" + sql);
  Command command{.argv = {"duckdb", "-init", "/dev/null", "-batch", "-bail", "-list", "-separator",
                           ",", "-noheader"},
                  .input = "script.sql"};
  if (read_only) command.argv.emplace_back("-readonly");
  command.argv.emplace_back("data.duckdb");
  return workspace.run(command);
}

class AnalyticsRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    const std::uint64_t orders = job.number("orders");
    return {.tools = {{{"duckdb"},
                       "",
                       "--version",
                       "micromamba create -p /opt/duckdb -c conda-forge duckdb-cli, then add "
                       "/opt/duckdb/bin to PATH"}},
            .disk_bytes = 16 * mebibyte + 100 * orders,
            .memory_bytes = 256 * mebibyte + std::min(400 * orders, 2048 * mebibyte),
            .data = job.option("orders") + " orders",
            .relocatable = true,
            .self_contained = true,
            .pausing = Pausing::unsound,
            .can_be_pinned = false};
  }

  void prepare(const Job& job, Workspace& workspace) const override {
    run_duckdb(workspace, profile_file(job, "tables.sql", {{"ORDERS", job.option("orders")}}),
               false);
    for (const std::string query : {"scan", "join", "top-n", "subquery"}) {
      workspace.write(query + ".answer", analytics_answer(query, job.number("orders")));
    }
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    const std::string query = profile_file(job, job.option("query") + ".sql");
    const std::string clock = "SELECT 'clock', epoch_us(now());\n";
    std::string script = query + clock;  // Once untimed, which loads the columns.
    for (std::int64_t i = 0; i < job.number("repeats"); ++i) script += ".print query\n" + query;
    script += clock;
    const std::string answer =
        read_if_present(workspace.folder() / (job.option("query") + ".answer"));
    return each_trial([&job, &workspace, script, answer] {
      const Parsed parsed = parse_duckdb(run_duckdb(workspace, script, true).out, answer);
      require_confirmed("DuckDB", parsed.operations, job.number("repeats"));
      return job_readings(parsed);
    });
  }
};

}  // namespace

std::shared_ptr<Runner> make_analytics_runner() { return std::make_shared<AnalyticsRunner>(); }

}  // namespace mitsuite
