#include <fmt/core.h>
#include <libpq-fe.h>
#include <sys/shm.h>

#include <cmath>
#include <csignal>

#include "host/files.h"
#include "host/identity.h"
#include "host/waiting.h"
#include "model/text.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

// A private PostgreSQL on the data folder of a workspace.
class Postgres {
 public:
  Postgres(const Job& job, Workspace& workspace)
      : workspace_(workspace),
        port_(std::to_string(workspace.free_port())),
        over_tcp_(job.option("transport") == "tcp") {
    workspace.write("data/postgresql.conf",
                    profile_file(job, "postgresql.conf",
                                 {{"PORT", port_},
                                  {"SOCKETS", workspace.socket_folder()},
                                  {"ADDRESS", over_tcp_ ? "127.0.0.1" : ""},
                                  {"CONNECTIONS", std::to_string(job.number("clients") + 10)}}));
    // SIGTERM would wait for clients to leave.
    server_ = workspace.serve({{"postgres", "-D", "data"}}, SIGINT);
    server_->wait_until("accept connections", [&] { return connect("template1") != nullptr; });
    const std::string lock_file = read_if_present(workspace.folder() / "data/postmaster.pid");
    if (const auto fields = lines(lock_file); fields.size() > 6 && words(fields[6]).size() == 2) {
      segment_key_ = to_integer(words(fields[6])[0]).value_or(0);
      segment_ = to_integer(words(fields[6])[1]).value_or(-1);
    }
  }
  Postgres(const Postgres&) = delete;
  Postgres& operator=(const Postgres&) = delete;

  ~Postgres() {
    server_.reset();
    // A killed postmaster leaves its System V segment behind.
    if (segment_ >= 0 && ::shmget(static_cast<key_t>(segment_key_), 0, 0) == segment_) {
      ::shmctl(static_cast<int>(segment_), IPC_RMID, nullptr);
    }
  }

  Server& server() { return *server_; }

  Output pgbench(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), "pgbench");
    return workspace_.run(
        {arguments,
         {{"PGHOST", over_tcp_ ? "127.0.0.1" : workspace_.socket_folder().string()},
          {"PGPORT", port_},
          {"PGUSER", "bench"},
          {"PGDATABASE", "postgres"},
          {"PGPASSWORD", read_if_present(workspace_.folder() / "password")}}});
  }

  // The first value of the answer, if it has one.
  std::string query(const char* database, const char* sql, double seconds) {
    const Connection connection = connect(database);
    if (!connection || PQsendQuery(connection.get(), sql) == 0)
      throw Failure("PostgreSQL no longer answers");
    const Deadline deadline(seconds);
    while (PQconsumeInput(connection.get()) != 0 && PQisBusy(connection.get()) != 0) {
      throw_if_interrupted();
      if (deadline.passed()) throw Timeout("PostgreSQL no longer answers");
      wait_for_activity({PQsocket(connection.get())}, deadline.left());
    }
    const std::unique_ptr<PGresult, void (*)(PGresult*)> result(PQgetResult(connection.get()),
                                                                PQclear);
    const ExecStatusType status = PQresultStatus(result.get());
    if (status != PGRES_TUPLES_OK && status != PGRES_COMMAND_OK) {
      throw Failure("PostgreSQL: " + output_tail(PQerrorMessage(connection.get())));
    }
    return PQntuples(result.get()) > 0 ? PQgetvalue(result.get(), 0, 0) : "";
  }

  // Asked from another database, so that the question does not count itself.
  std::int64_t commits() {
    const char* sql = "SELECT xact_commit FROM pg_stat_database WHERE datname = 'postgres'";
    return to_integer(query("template1", sql, workspace_.patience_seconds())).value_or(0);
  }

 private:
  using Connection = std::unique_ptr<PGconn, void (*)(PGconn*)>;

  Connection connect(const char* database) const {
    // Spelt out in full, since libpq fills what is missing from the user's PG* variables.
    const std::string settings = fmt::format(
        "host={} hostaddr='' port={} user=bench dbname={} options='' sslmode=disable "
        "gssencmode=disable "
        "channel_binding=disable target_session_attrs=any connect_timeout={}",
        workspace_.socket_folder().string(), port_, database,
        std::ceil(workspace_.patience_seconds()));
    ::unsetenv("PGSERVICE");
    Connection connection(PQconnectdb(settings.c_str()), PQfinish);
    if (PQstatus(connection.get()) != CONNECTION_OK) connection.reset();
    return connection;
  }

  Workspace& workspace_;
  std::string port_;
  bool over_tcp_;
  std::int64_t segment_key_ = 0;
  std::int64_t segment_ = -1;
  std::unique_ptr<Server> server_;
};

class PgbenchWorkload : public LoadWorkload {
 public:
  PgbenchWorkload(const Job& job, Workspace& workspace)
      : job_(job), workspace_(workspace), postgres_(job, workspace) {}

 private:
  LoadRun run_load(int sides) override {
    const bool writes = job_.option("mode") == "read-write";
    if (writes) {
      // So that no trial pays for the dead rows and dirty pages of the one before.
      for (const char* sql : {"TRUNCATE pgbench_history", "VACUUM", "CHECKPOINT"}) {
        postgres_.query("postgres", sql, 30 * workspace_.patience_seconds());
      }
    }
    const std::int64_t commits_before = postgres_.commits();
    const Output output =
        postgres_.pgbench({"--no-vacuum", "--protocol=prepared",
                           writes ? "--builtin=tpcb-like" : "--builtin=select-only",
                           "--client=" + job_.option("clients"),
                           fmt::format("--jobs={}", threads_for(job_.number("clients"))),
                           fmt::format("--time={}", sides * job_.number("seconds"))});
    const Parsed parsed = parse_pgbench(output.text());
    // Backends report their counts as they exit, a moment after pgbench has.
    const Deadline deadline(workspace_.patience_seconds());
    std::int64_t commits = 0;
    postgres_.server().wait_until("count its transactions", [&] {
      commits = postgres_.commits() - commits_before;
      return commits >= parsed.operations || deadline.passed();
    });
    require_confirmed("PostgreSQL", commits, parsed.operations);
    return {.parsed = parsed, .own_seconds = output.seconds, .wall_seconds = output.wall_seconds};
  }

  const Job& job_;
  Workspace& workspace_;
  Postgres postgres_;
};

class PgbenchRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    constexpr int largest_scale_in_buffers = 30;
    const bool uses_the_disk =
        job.option("mode") != "read-only" || job.number("scale") > largest_scale_in_buffers;
    return {.tools = {{{"postgres"}, "postgresql", "--version"},
                      {{"initdb"}, "postgresql"},
                      {{"pgbench"}, "postgresql"}},
            .disk_bytes = (200 + 35 * job.number("scale") + 20 * job.number("seconds")) * mebibyte,
            .memory_bytes = (600 + 4 * job.number("clients")) * mebibyte,
            .open_files = static_cast<std::uint64_t>(job.number("clients")) + 128,
            .data = "scale " + job.option("scale"),
            .relocatable = true,
            .self_contained = true,
            .pausing = uses_the_disk ? Pausing::unsound : Pausing::sound,
            .reports_latency = true,
            .fixed_time = true};
  }

  void prepare(const Job& job, Workspace& workspace) const override {
    workspace.write("password", random_hex(16));
    workspace.run({{"initdb", "-D", "data", "--username=bench", "--auth-local=trust",
                    "--auth-host=scram-sha-256", "--pwfile=password", "--no-sync", "--locale=C",
                    "--encoding=UTF8"}});
    Postgres postgres(job, workspace);
    postgres.pgbench({"--initialize", "--quiet", "--scale=" + job.option("scale")});
    postgres.query("postgres", "CHECKPOINT", workspace.allowed_seconds());
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<PgbenchWorkload>(job, workspace);
  }
};

}  // namespace

std::shared_ptr<Runner> make_pgbench_runner() { return std::make_shared<PgbenchRunner>(); }

}  // namespace mitsuite
