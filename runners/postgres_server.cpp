#include "runners/postgres_server.h"

#include <fmt/format.h>
#include <libpq-fe.h>
#include <sys/shm.h>

#include <cmath>
#include <csignal>

#include "host/files.h"
#include "host/waiting.h"
#include "runners/support.h"
#include "text/text.h"

namespace mitsuite {

std::int64_t postgres_buffer_mebibytes(const Job& job) { return job.number_or("buffers", 512); }

PostgresServer::PostgresServer(const Job& job, Workspace& workspace, const std::string& settings)
    : workspace_(workspace),
      port_(std::to_string(workspace.free_port())),
      over_tcp_(job.option("transport") == "tcp") {
  const TextMap values = {{"PORT", port_},
                          {"SOCKETS", workspace.socket_folder()},
                          {"ADDRESS", over_tcp_ ? "127.0.0.1" : ""},
                          {"CONNECTIONS", std::to_string(job.number("clients") + 10)},
                          {"BUFFERS", std::to_string(postgres_buffer_mebibytes(job))}};
  workspace.write("data/postgresql.conf", profile_file(job, "postgresql.conf", values) + settings);
  // SIGTERM would wait for clients to leave.
  server_ = workspace.serve({.argv = {"postgres", "-D", "data"}}, SIGINT);
  server_->wait_until("accept connections", [&] { return connect("template1") != nullptr; });
  const std::string lock_file = read_if_present(workspace.folder() / "data/postmaster.pid");
  if (const auto fields = lines(lock_file); fields.size() > 6 && words(fields[6]).size() == 2) {
    segment_key_ = to_integer(words(fields[6])[0]).value_or(0);
    segment_ = to_integer(words(fields[6])[1]).value_or(-1);
  }
}

PostgresServer::~PostgresServer() {
  server_.reset();
  // A killed postmaster leaves its System V segment behind.
  if (segment_ >= 0 && ::shmget(static_cast<key_t>(segment_key_), 0, 0) == segment_) {
    ::shmctl(static_cast<int>(segment_), IPC_RMID, nullptr);
  }
}

Command PostgresServer::client(std::vector<std::string> argv) const {
  return {.argv = std::move(argv),
          .environment = {{"PGHOST", over_tcp_ ? "127.0.0.1" : workspace_.socket_folder().string()},
                          {"PGPORT", port_},
                          {"PGUSER", "bench"},
                          {"PGDATABASE", "postgres"},
                          {"PGPASSWORD", read_if_present(workspace_.folder() / "password")}}};
}

std::string PostgresServer::query(const char* database, const char* sql, double seconds) const {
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
std::int64_t PostgresServer::transactions(bool also_rolled_back) const {
  const std::string sql =
      fmt::format("SELECT xact_commit{} FROM pg_stat_database WHERE datname = 'postgres'",
                  also_rolled_back ? " + xact_rollback" : "");
  return to_integer(query("template1", sql.c_str(), workspace_.patience_seconds())).value_or(0);
}

PostgresServer::Connection PostgresServer::connect(const char* database) const {
  // Spelt out in full, since libpq fills what is missing from the user's PG* variables. A user's
  // statement_timeout is meant for the load, and not for our VACUUM.
  const std::string settings = fmt::format(
      "host={} hostaddr='' port={} user=bench dbname={} options='-c statement_timeout=0' "
      "sslmode=disable gssencmode=disable channel_binding=disable target_session_attrs=any "
      "connect_timeout={}",
      workspace_.socket_folder().string(), port_, database,
      std::ceil(workspace_.patience_seconds()));
  ::unsetenv("PGSERVICE");
  Connection connection(PQconnectdb(settings.c_str()), PQfinish);
  if (PQstatus(connection.get()) != CONNECTION_OK) connection.reset();
  return connection;
}

}  // namespace mitsuite
