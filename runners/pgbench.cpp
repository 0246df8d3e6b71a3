#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "host/files.h"
#include "host/identity.h"
#include "host/waiting.h"
#include "runners/postgres_server.h"
#include "runners/server_settings.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

constexpr const char* latency_log_prefix = "latency-log";

bool has_own_script(const Job& job) { return job.files.contains("script"); }
bool is_read_write(const Job& job) { return job.option_or("mode", "") == "read-write"; }
std::int64_t pgbench_target_rate(const Job& job) { return job.number_or("rate", 0); }

ServerSettings postgres_settings(const Job& job) {
  return private_settings(
      job,
      "data_directory|\\w+_file|include\\w*|port|listen_addresses|unix_socket_\\w+|max_connections|"
      "ssl\\w*|archive_\\w+|\\w+_command|primary_\\w+|synchronous_standby_names|logging_collector|"
      "log_destination|log_directory|track_counts|dynamic_shared_memory_type|lc_\\w+");
}

// The share of the transactions whose latency is logged. It is the same on both sides, and gives
// some ten thousand lines on ordinary hardware.
double latency_sampling_rate(const Job& job) {
  const auto seconds = static_cast<double>(job.number("seconds"));
  const double usual_rate_of_a_client = has_own_script(job) ? 500 : 2000;
  const double rate = pgbench_target_rate(job) > 0
                          ? static_cast<double>(pgbench_target_rate(job))
                          : usual_rate_of_a_client * static_cast<double>(job.number("clients"));
  constexpr double wanted_lines = 30'000;
  return std::min(1.0, wanted_lines / (rate * seconds));
}

// Behind the schedule, the latency only measures for how long the queue has been growing.
void require_rate_was_kept(const Job& job, const Parsed& parsed) {
  const auto target = static_cast<double>(pgbench_target_rate(job));
  if (target == 0) return;
  const double by_chance = 4 / std::sqrt(target * static_cast<double>(job.number("seconds")));
  const double reached = parsed.readings.front().value;
  if (reached >= target * (0.9 - by_chance)) return;
  throw Failure(
      fmt::format("PostgreSQL reached only {:.0f} of {} transactions a second; lower the rate",
                  reached, target));
}

// Whether one quick scan fills its buffers, so that it can start afresh for each trial. Starts of
// PostgreSQL differ by 2% in reading; in writing, that is lost in the trials' own noise.
bool warms_by_a_scan(const Job& job) {
  return job.placement.is_on_one_core() && job.number("scale") == 1 && !is_read_write(job) &&
         job.files.empty();
}

class PgbenchWorkload : public LoadWorkload {
 public:
  PgbenchWorkload(const Job& job, Workspace& workspace)
      : job_(job), workspace_(workspace), postgres_(job, workspace, postgres_settings(job).text) {
    if (has_own_script(job)) workspace.write("script.sql", job.file("script"));
    if (warms_by_a_scan(job))
      postgres_.query("postgres", "SELECT sum(abalance) FROM pgbench_accounts",
                      workspace.allowed_seconds());
  }

 private:
  LoadRun run_load(int sides) override {
    if (is_read_write(job_)) {
      // So that no trial pays for the dead rows and dirty pages of the one before.
      for (const char* sql : {"TRUNCATE pgbench_history", "VACUUM", "CHECKPOINT"}) {
        postgres_.query("postgres", sql, 30 * workspace_.patience_seconds());
      }
    }
    const std::int64_t transactions_before = postgres_.transactions(has_own_script(job_));
    const Output output = run_generators(workspace_, {pgbench(sides)}).front();
    const Parsed parsed = parse_pgbench(output.text() + "\n" + take_latency_logs());
    confirm_work(parsed, transactions_before);
    require_rate_was_kept(job_, parsed);
    return {.parsed = parsed, .own_seconds = output.seconds, .wall_seconds = output.wall_seconds};
  }

  Command pgbench(int sides) const {
    Command command = postgres_.client(
        {"pgbench", "--no-vacuum", "--protocol=" + job_.option_or("protocol", "prepared"),
         "--client=" + job_.option("clients"),
         fmt::format("--jobs={}", load_threads(job_, job_.number("clients"))),
         fmt::format("--time={}", sides * job_.number("seconds")), "--log",
         fmt::format("--log-prefix={}", latency_log_prefix),
         fmt::format("--sampling-rate={:.9f}", latency_sampling_rate(job_))});
    auto& argv = command.argv;
    if (has_own_script(job_)) {
      argv.insert(argv.end(), {"--file=script.sql", "--scale=" + job_.option("scale")});
    } else {
      argv.emplace_back(is_read_write(job_) ? "--builtin=tpcb-like" : "--builtin=select-only");
    }
    if (pgbench_target_rate(job_) > 0) argv.push_back("--rate=" + job_.option("rate"));
    return command;
  }

  // Each of pgbench's threads writes one.
  std::string take_latency_logs() const {
    std::string text;
    for (const auto& file : folder_entries(workspace_.folder())) {
      if (!file.filename().string().starts_with(latency_log_prefix)) continue;
      if (!fs::is_symlink(file)) text += read_if_present(file) + "\n";
      fs::remove(file);
    }
    return text;
  }

  // Backends report their counts as they exit, a moment after pgbench has.
  void confirm_work(const Parsed& parsed, std::int64_t transactions_before) {
    const Deadline deadline(workspace_.patience_seconds());
    std::int64_t counted = 0;
    postgres_.server().wait_until("count its transactions", [&] {
      counted = postgres_.transactions(has_own_script(job_)) - transactions_before;
      return counted >= parsed.operations || deadline.passed();
    });
    require_confirmed("PostgreSQL", counted, parsed.operations);
  }

  const Job& job_;
  Workspace& workspace_;
  PostgresServer postgres_;
};

// Whether it works from memory alone, and never waits.
bool pgbench_stays_busy(const Job& job) {
  constexpr int mebibytes_per_scale = 17;
  const bool fits = mebibytes_per_scale * job.number("scale") <= postgres_buffer_mebibytes(job);
  return fits && !is_read_write(job) && job.files.empty() && pgbench_target_rate(job) == 0;
}

class PgbenchRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    const std::int64_t clients = job.number("clients");
    const std::int64_t log_mebibytes_per_second = 20 * std::max<std::int64_t>(1, clients / 32);
    Needs needs{.tools = {{{"postgres"}, "postgresql", "--version"},
                          {{"initdb"}, "postgresql"},
                          {{"pgbench"}, "postgresql"}},
                .disk_bytes = (200 + 35 * job.number("scale") +
                               log_mebibytes_per_second * job.number("seconds")) *
                              mebibyte,
                .memory_bytes = (88 + postgres_buffer_mebibytes(job) + 4 * clients) * mebibyte,
                .open_files = static_cast<std::uint64_t>(2 * clients) + 128,
                .data = "scale " + job.option("scale"),
                .changes_data = has_own_script(job),
                .relocatable = true,
                .self_contained = true,
                .pausing = pgbench_stays_busy(job) ? Pausing::sound : Pausing::unsound,
                .reports_latency = true,
                .fixed_time = true,
                .starts_warm = warms_by_a_scan(job)};
    if (job.files.contains("setup")) {
      needs.tools.push_back({{"psql"}, "postgresql-client"});
      needs.data += " after " + job.option("setup");
    }
    return needs;
  }

  std::vector<std::string> notes(const Job& job) const override {
    std::vector<std::string> notes = notes_on(postgres_settings(job), job);
    constexpr std::int64_t clients_of_a_quick_look = 4;
    const std::int64_t clients = job.number("clients");
    if (is_read_write(job) && clients > std::max(job.number("scale"), clients_of_a_quick_look)) {
      notes.push_back(fmt::format(
          "pgbench has {0} clients and a scale of {1}, so its writers mostly wait for each other's "
          "rows. Add --set pgbench.scale={0}.",
          clients, job.number("scale")));
    }
    return notes;
  }

  void prepare(const Job& job, Workspace& workspace) const override {
    workspace.write("password", random_hex(16));
    workspace.run({{"initdb", "-D", "data", "--username=bench", "--auth-local=trust",
                    "--auth-host=scram-sha-256", "--pwfile=password", "--no-sync", "--locale=C",
                    "--encoding=UTF8"}});
    const PostgresServer postgres(job, workspace, "");
    workspace.run(
        postgres.client({"pgbench", "--initialize", "--quiet", "--scale=" + job.option("scale")}));
    if (job.files.contains("setup")) {
      workspace.write("setup.sql", job.file("setup"));
      workspace.run(postgres.client(
          {"psql", "--no-psqlrc", "--quiet", "--set=ON_ERROR_STOP=1", "--file=setup.sql"}));
      postgres.query("postgres", "VACUUM ANALYZE", workspace.allowed_seconds());
    }
    postgres.query("postgres", "CHECKPOINT", workspace.allowed_seconds());
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<PgbenchWorkload>(job, workspace);
  }
};

}  // namespace

std::shared_ptr<Runner> make_pgbench_runner() { return std::make_shared<PgbenchRunner>(); }

}  // namespace mitsuite
