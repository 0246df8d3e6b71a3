#pragma once

#include "runners/runner.h"

struct pg_conn;

namespace mitsuite {

// A private PostgreSQL on the data folder of a workspace.
class PostgresServer {
 public:
  // `settings` are lines for postgresql.conf, which override the profile's.
  PostgresServer(const Job& job, Workspace& workspace, const std::string& settings);
  PostgresServer(const PostgresServer&) = delete;
  PostgresServer& operator=(const PostgresServer&) = delete;
  ~PostgresServer();

  Server& server() { return *server_; }
  // pgbench or psql, connected to the database "postgres".
  Command client(std::vector<std::string> argv) const;
  // The first value of the answer, if it has one.
  std::string query(const char* database, const char* sql, double seconds) const;
  // Those that have ended in the database "postgres", and were committed unless `also_rolled_back`.
  std::int64_t transactions(bool also_rolled_back) const;

 private:
  using Connection = std::unique_ptr<pg_conn, void (*)(pg_conn*)>;

  Connection connect(const char* database) const;

  Workspace& workspace_;
  std::string port_;
  bool over_tcp_;
  std::int64_t segment_key_ = 0;
  std::int64_t segment_ = -1;
  std::unique_ptr<Server> server_;
};

// The size of shared_buffers.
std::int64_t postgres_buffer_mebibytes(const Job& job);

}  // namespace mitsuite
