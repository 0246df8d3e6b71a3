#include "runners/redis_server.h"

#include <fmt/format.h>
#include <hiredis/hiredis.h>

#include <csignal>

#include "host/identity.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

using RedisReply = std::unique_ptr<redisReply, void (*)(void*)>;

RedisReply ask_redis(redisContext& connection, const std::vector<std::string>& words) {
  std::vector<const char*> argv;
  argv.reserve(words.size());
  for (const auto& word : words) argv.push_back(word.c_str());
  void* reply = redisCommandArgv(&connection, static_cast<int>(argv.size()), argv.data(), nullptr);
  return {static_cast<redisReply*>(reply), freeReplyObject};
}

std::vector<std::string> redis_settings(const Job& job, const std::string& name) {
  std::vector<std::string> settings;
  if (const std::string sync = job.option_or("persistence", "off"); sync != "off") {
    // A rewrite would start in the middle of one trial and not of another.
    settings = {"--appendonly",
                "yes",
                "--appendfsync",
                sync,
                "--appendfilename",
                name + ".aof",
                "--auto-aof-rewrite-percentage",
                "0"};
  }
  if (const std::string threads = job.option_or("io-threads", "1"); threads != "1") {
    settings.insert(settings.end(), {"--io-threads", threads, "--io-threads-do-reads", "yes"});
  }
  return settings;
}

}  // namespace

const Tool& redis_server_tool() {
  static const Tool tool{
      {"redis-server", "valkey-server", "redis6-server"}, "redis-server", "--version"};
  return tool;
}

RedisServer::RedisServer(const Job& job, Workspace& workspace, int number)
    : workspace_(workspace),
      port_(job.option("transport") == "tcp" ? workspace.free_port() : 0),
      load_password_(random_hex(16)),
      admin_password_(random_hex(16)) {
  const std::string name = fmt::format("redis-{}", number);
  socket_ = workspace.socket_folder() / name;
  workspace.write(name + ".conf",
                  profile_file(job, "redis.conf",
                               {{"PORT", std::to_string(port_)},
                                {"SOCKET", socket_},
                                {"CLIENTS", std::to_string(job.number("clients") + 10)},
                                {"LOAD_PASSWORD", port_ == 0 ? "nopass" : ">" + load_password_},
                                {"ADMIN_PASSWORD", admin_password_}}));
  Command start{.argv = {installed_program(redis_server_tool()), name + ".conf"}};
  std::ranges::copy(redis_settings(job, name), std::back_inserter(start.argv));
  server_ = workspace.serve(start, SIGTERM);
  server_->wait_until("answer PING", [&] { return try_command({"PING"}) == "PONG"; });
}

std::vector<std::string> RedisServer::address_arguments() const {
  if (port_ == 0) return {"-s", socket_};
  return {"-h", "127.0.0.1", "-p", std::to_string(port_), "-a", load_password_};
}

// Nothing if the server cannot be reached or refuses.
std::optional<std::string> RedisServer::try_command(const std::vector<std::string>& words) const {
  const timeval patience{static_cast<time_t>(workspace_.patience_seconds()) + 1, 0};
  const std::unique_ptr<redisContext, void (*)(redisContext*)> connection(
      redisConnectUnixWithTimeout(socket_.c_str(), patience), redisFree);
  if (!connection || connection->err != 0) return std::nullopt;
  if (redisSetTimeout(connection.get(), patience) != REDIS_OK) return std::nullopt;
  if (!ask_redis(*connection, {"AUTH", "admin", admin_password_})) return std::nullopt;
  const RedisReply reply = ask_redis(*connection, words);
  if (!reply || reply->type == REDIS_REPLY_ERROR) return std::nullopt;
  return reply->str == nullptr ? "" : std::string(reply->str, reply->len);
}

std::string RedisServer::command(const std::vector<std::string>& words) const {
  const auto reply = try_command(words);
  if (!reply) throw Failure("Redis did not answer " + words.front());
  return *reply;
}

void RedisServer::repeat(const std::string& statement, std::int64_t count) const {
  constexpr std::int64_t slice = 10'000;  // Each must be done within our patience.
  for (std::int64_t first = 0; first < count; first += slice) {
    const std::int64_t last = std::min(first + slice, count) - 1;
    command({"EVAL", fmt::format("for i = {}, {} do {} end", first, last, statement), "0"});
  }
}

}  // namespace mitsuite
