#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csignal>

#include "host/files.h"
#include "host/identity.h"
#include "runners/server_settings.h"
#include "runners/support.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// "mysqld" comes first so that a MySQL or Percona Server on PATH wins; Debian's is a link to
// mariadbd.
const Tool& mysql_server_tool() {
  static const Tool tool{{"mysqld", "mariadbd"}, "mariadb-server", "--version"};
  return tool;
}

const Tool& mysql_client_tool() {
  static const Tool tool{{"mariadb", "mysql"}, "mariadb-client"};
  return tool;
}

struct OltpWorkload {
  std::vector<std::string> sysbench_arguments;
  const char*
      counter;  // The server's status variable that rises at least once for each transaction.
  bool writes;
};

const OltpWorkload& oltp_workload(const Job& job) {
  static const std::map<std::string, OltpWorkload> table = {
      {"point-select", {{"oltp_point_select"}, "Com_select", false}},
      {"read-only", {{"oltp_read_only", "--range-size=100"}, "Com_commit", false}},
      {"read-only-10000", {{"oltp_read_only", "--range-size=10000"}, "Com_commit", false}},
      {"read-write", {{"oltp_read_write", "--range-size=100"}, "Com_commit", true}},
      {"read-write-10000", {{"oltp_read_write", "--range-size=10000"}, "Com_commit", true}},
      {"update-index", {{"oltp_update_index"}, "Handler_update", true}},
      {"update-nonindex", {{"oltp_update_non_index"}, "Handler_update", true}},
      {"update-one", {{"./workloads.lua", "--workload=update-one"}, "Handler_update", true}},
      {"update-inlist", {{"./workloads.lua", "--workload=update-inlist"}, "Handler_update", true}},
      {"delete", {{"./workloads.lua", "--workload=delete"}, "Handler_delete", true}},
      {"insert", {{"oltp_insert"}, "Com_insert", true}},
      {"random-points", {{"./workloads.lua", "--workload=random-points"}, "Com_select", false}},
      {"hot-points", {{"./workloads.lua", "--workload=hot-points"}, "Com_select", false}}};
  return table.at(job.option("workload"));
}

// A sysbench row takes about 240 bytes with its index entry.
std::uint64_t oltp_data_bytes(const Job& job) {
  return 240 * job.number("tables") * job.number("rows");
}

// InnoDB does not start with much less.
std::uint64_t pool_mebibytes(const Job& job) {
  return std::max<std::uint64_t>(8, oltp_data_bytes(job) / 100 * job.number("pool") / mebibyte);
}

ServerSettings mysql_settings(const Job& job) {
  return private_settings(
      job,
      "!include\\w*|(?:loose_)?(?:datadir|basedir|socket|pid_file|port|extra_port|admin_\\w+|user|"
      "bind_address|skip_networking|tmpdir|log_error|init_file|max_connections|ssl\\w*|"
      "require_secure_transport|wsrep\\w*|group_replication\\w*|mysqlx\\w*)");
}

// A private MariaDB or MySQL on the data folder of a workspace.
class MysqlServer {
 public:
  // `settings` are lines for my.cnf, which override the profile's.
  MysqlServer(const Job& job, Workspace& workspace, std::uint64_t pool, const std::string& settings)
      : job_(job),
        workspace_(workspace),
        socket_(workspace.socket_folder() / "mysql"),
        port_(job.option("transport") == "tcp" ? workspace.free_port() : 0) {
    const std::string password = random_hex(16);
    workspace.write("accounts.sql", profile_file(job, "accounts.sql", {{"PASSWORD", password}}));
    // From 11.4 on, MariaDB's client refuses a server without TLS unless it is told otherwise.
    workspace.write("client.cnf",
                    fmt::format("[client]\nloose-skip-ssl\nuser=bench\npassword={}\nsocket={}\n",
                                password, socket_));
    workspace.write("sysbench.cfg", fmt::format("mysql-password={}\n", password));
    workspace.write(
        "server.cnf",
        profile_file(job, "server.cnf",
                     {{"NETWORK", port_ == 0 ? "skip-networking" : fmt::format("port={}", port_)},
                      {"SOCKET", socket_},
                      {"POOL", std::to_string(pool)},
                      {"CONNECTIONS", std::to_string(job.number("threads") + 20)},
                      {"FLUSH", job.option("sync") == "on" ? "1" : "2"}}) +
            "[mysqld]\n" + settings);
    const fs::path folder = workspace.folder();
    server_ = workspace.serve(
        {.argv = {fs::canonical(installed_program(mysql_server_tool())),
                  "--defaults-file=server.cnf", "--datadir=" + (folder / "data").string(),
                  "--init-file=" + (folder / "accounts.sql").string()}},
        SIGTERM);
    // The client's ping would also succeed on "Access denied".
    server_->wait_until("answer a query", [&] {
      return fs::exists(socket_) && workspace.try_run(client("SELECT 1")).succeeded();
    });
  }

  std::int64_t number(const std::string& sql) {
    server_->require_alive();
    const std::string answer = workspace_.run(client(sql)).out;
    const auto value = words(answer).empty() ? std::nullopt : to_integer(words(answer).back());
    if (!value)
      throw Failure(
          fmt::format("the server answered '{}' with: {}", shorten(sql, 60), output_tail(answer)));
    return *value;
  }

  Output sysbench(const std::vector<std::string>& arguments) {
    Command command{.argv = {"sysbench"}};
    command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
    command.argv.insert(
        command.argv.end() - 1,
        {"--config-file=sysbench.cfg", "--db-driver=mysql", "--mysql-user=bench",
         "--mysql-db=sbtest",
         port_ == 0 ? "--mysql-socket=" + socket_ : fmt::format("--mysql-port={}", port_),
         port_ == 0 ? "--mysql-host=localhost" : "--mysql-host=127.0.0.1",
         "--tables=" + job_.option("tables"), "--table-size=" + job_.option("rows"),
         "--rand-seed=2018"});
    return run_generators(workspace_, {command}).front();
  }

 private:
  Command client(const std::string& sql) const {
    return {{installed_program(mysql_client_tool()), "--defaults-file=client.cnf", "--batch",
             "--skip-column-names",
             fmt::format("--connect-timeout={:.0f}", workspace_.patience_seconds()),
             "--database=sbtest", "--execute=" + sql}};
  }

  const Job& job_;
  Workspace& workspace_;
  std::string socket_;
  int port_;
  std::unique_ptr<Server> server_;
};

class MysqlWorkload : public LoadWorkload {
 public:
  MysqlWorkload(const Job& job, Workspace& workspace)
      : job_(job), server_(job, workspace, pool_mebibytes(job), mysql_settings(job).text) {
    workspace.write("workloads.lua", profile_file(job, "workloads.lua"));
    const auto pool =
        static_cast<std::uint64_t>(server_.number("SELECT @@innodb_buffer_pool_size"));
    if (job.number("pool") < 100 && pool > oltp_data_bytes(job) / 100 * (job.number("pool") + 10)) {
      throw Failure(fmt::format(
          "the server's smallest buffer pool, {}, is more than {}% of the data; use more rows",
          describe_bytes(pool), job.number("pool")));
    }
    // Reading both indexes also fills the buffer pool.
    if (count_rows("PRIMARY") != all_rows() || count_rows("k_TABLE") != all_rows())
      throw Failure("the tables lack rows");
  }

 private:
  LoadRun run_load(int sides) override {
    const OltpWorkload& workload = oltp_workload(job_);
    const std::string counter = fmt::format("SHOW GLOBAL STATUS LIKE '{}'", workload.counter);
    const std::int64_t count_before = server_.number(counter);
    std::vector<std::string> arguments = workload.sysbench_arguments;
    arguments.insert(arguments.end(), {"--threads=" + job_.option("threads"),
                                       fmt::format("--time={}", sides * job_.number("seconds")),
                                       "--rand-type=" + job_.option("distribution"),
                                       "--percentile=95", "--histogram=on", "run"});
    const Output output = server_.sysbench(arguments);
    Parsed parsed = parse_sysbench(output.text());
    require_confirmed("the server", server_.number(counter) - count_before, parsed.operations);
    if (job_.option("workload") == "delete")
      require_confirmed("the tables", all_rows() - count_rows("PRIMARY"), parsed.operations);
    std::erase_if(parsed.readings,
                  [](const Reading& reading) { return reading.direction == Direction::none; });
    for (auto& reading : parsed.readings)
      reading.name = replace_all(reading.name, "qps", "queries");
    return {.parsed = parsed, .own_seconds = output.seconds, .wall_seconds = output.wall_seconds};
  }

  std::int64_t all_rows() const { return job_.number("tables") * job_.number("rows"); }

  std::int64_t count_rows(const std::string& index) {
    std::string sql = "SELECT 0";
    for (std::int64_t table = 1; table <= job_.number("tables"); ++table) {
      sql += replace_all(fmt::format("+(SELECT COUNT({}) FROM sbtestTABLE FORCE INDEX({}))",
                                     index == "PRIMARY" ? "NULLIF(c,'')" : "k", index),
                         "TABLE", std::to_string(table));
    }
    return server_.number(sql);
  }

  const Job& job_;
  MysqlServer server_;
};

// Ubuntu confines the server to its usual folders. Only root can read the kernel's list.
bool is_confined_by_apparmor(const fs::path& program) {
  const std::string profiles = "\n" + read_if_present("/sys/kernel/security/apparmor/profiles");
  return std::ranges::any_of(std::array{program, program.filename()}, [&](const fs::path& name) {
    return contains(profiles, fmt::format("\n{} (enforce)", name.string()));
  });
}

class MysqlRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    const bool writes = oltp_workload(job).writes;
    const bool uses_the_disk = writes || job.number("pool") < 100 || !job.files.empty();
    return {
        .tools = {mysql_server_tool(),
                  mysql_client_tool(),
                  {{"sysbench"}, "sysbench", "--version"}},
        .disk_bytes = oltp_data_bytes(job) * 3 / 2 +
                      (300 + (writes ? 20 * job.number("seconds") : 0)) * mebibyte,
        .memory_bytes = (pool_mebibytes(job) + 500 + 4 * job.number("threads")) * mebibyte,
        .open_files =
            static_cast<std::uint64_t>(5 * job.number("threads") + 2 * job.number("tables")) + 512,
        .data = job.option("tables") + " tables of " + job.option("rows"),
        .changes_data = writes,
        .relocatable = true,
        .self_contained = true,
        .pausing = uses_the_disk ? Pausing::unsound : Pausing::sound,
        .reports_latency = true,
        .fixed_time = true};
  }

  std::vector<std::string> notes(const Job& job) const override {
    return notes_on(mysql_settings(job), job);
  }

  void prepare(const Job& job, Workspace& workspace) const override {
    const fs::path server = fs::canonical(installed_program(mysql_server_tool()));
    try {
      create_tables(job, workspace, server);
    } catch (const Failure& error) {
      if (!is_confined_by_apparmor(server)) throw;
      throw Failure(fmt::format(
          "AppArmor confines {0}, and probably keeps it out of the scratch folder. `sudo "
          "aa-complain {0}` lifts that. {1}",
          server.string(), error.what()));
    }
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<MysqlWorkload>(job, workspace);
  }

 private:
  static void create_tables(const Job& job, Workspace& workspace, const fs::path& server) {
    if (contains(workspace.run({{server, "--version"}}).out, "MariaDB")) {
      const fs::path bin = server.parent_path().parent_path() / "bin";
      const Tool installer{
          {bin / "mariadb-install-db", bin / "mysql_install_db", "mariadb-install-db"}};
      // A shell script that does not quote its paths; so it is given none.
      workspace.run(
          {{installed_program(installer), "--no-defaults", "--datadir=./data", "--skip-test-db",
            "--skip-name-resolve", "--auth-root-authentication-method=socket",
            "--innodb-log-file-size=96M", "--tmpdir=."}});
    } else {
      workspace.run({{server, "--no-defaults", "--initialize-insecure",
                      "--datadir=" + (workspace.folder() / "data").string()}});
    }
    MysqlServer mysql(job, workspace,
                      std::clamp<std::uint64_t>(oltp_data_bytes(job) / mebibyte, 128, 512), "");
    mysql.sysbench({"oltp_read_write",
                    fmt::format("--threads={}", load_threads(job, job.number("tables"))),
                    "prepare"});
    // Writes out every page, so that the server stops cleanly within its deadline.
    for (std::int64_t table = 1; table <= job.number("tables"); ++table) {
      mysql.number(fmt::format("FLUSH TABLES sbtest{} FOR EXPORT; UNLOCK TABLES; SELECT 1", table));
    }
  }
};

}  // namespace

std::shared_ptr<Runner> make_mysql_runner() { return std::make_shared<MysqlRunner>(); }

}  // namespace mitsuite
