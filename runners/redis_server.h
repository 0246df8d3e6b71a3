#pragma once

#include "runners/runner.h"

namespace mitsuite {

const Tool& redis_server_tool();

// A private Redis with the job's persistence and I/O threads. Its questions throw Failure.
class RedisServer {
 public:
  // `number` keeps the files of several apart.
  RedisServer(const Job& job, Workspace& workspace, int number);

  void require_alive() { server_->require_alive(); }
  // redis-benchmark's arguments for reaching it.
  std::vector<std::string> address_arguments() const;

  // Gives the reply if that is a string.
  std::string command(const std::vector<std::string>& words) const;
  // Runs a Lua statement for each i below `count`.
  void repeat(const std::string& statement, std::int64_t count) const;

 private:
  std::optional<std::string> try_command(const std::vector<std::string>& words) const;

  Workspace& workspace_;
  std::string socket_;
  int port_;
  // redis-benchmark takes its password only in argv, where others can read it; so that login can do
  // nothing but load.
  std::string load_password_;
  std::string admin_password_;
  std::unique_ptr<Server> server_;
};

}  // namespace mitsuite
