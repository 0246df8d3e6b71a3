#include <fmt/core.h>
#include <hiredis/hiredis.h>

#include <csignal>

#include "host/identity.h"
#include "model/text.h"
#include "runners/support.h"

namespace mitsuite {
namespace {

const Tool& redis_server_tool() {
  static const Tool tool{{"redis-server", "valkey-server"}, "redis-server", "--version"};
  return tool;
}

const Tool& redis_benchmark_tool() {
  static const Tool tool{{"redis-benchmark", "valkey-benchmark"}, "redis-tools"};
  return tool;
}

class RedisWorkload : public Workload {
 public:
  RedisWorkload(const Job& job, Workspace& workspace)
      : job_(job),
        workspace_(workspace),
        socket_(workspace.socket_folder() / "redis"),
        port_(job.option("transport") == "tcp" ? workspace.free_port() : 0) {
    workspace.write("redis.conf",
                    profile_file(job, "redis.conf",
                                 {{"PORT", std::to_string(port_)},
                                  {"SOCKET", socket_},
                                  {"CLIENTS", std::to_string(job.number("clients") + 10)},
                                  {"LOAD_PASSWORD", port_ == 0 ? "nopass" : ">" + load_password_},
                                  {"ADMIN_PASSWORD", admin_password_}}));
    server_ = workspace.serve({{installed_program(redis_server_tool()), "redis.conf"}}, SIGTERM);
    server_->wait_until("answer PING", [&] { return try_command("PING") == "PONG"; });
    // A GET that misses is a cheaper operation.
    if (job.option("command") == "get")
      fill("redis.call('SET', string.format('key:%012d', i), 'xxx')", keys);
  }

  std::vector<Reading> trial() override { return job_readings(run_load().parsed); }
  std::vector<Reading> paused_trial(int /*sides*/) override {
    const LoadRun run = run_load();
    return {{.value = static_cast<double>(run.parsed.operations) / run.own_seconds,
             .unit = run.parsed.readings.front().unit}};
  }

 private:
  static constexpr int keys = 10000;

  LoadRun run_load() {
    const std::string& name = job_.option("command");
    const std::int64_t requests = job_.number("requests");
    if (name != "get" && name != "set") command("FLUSHALL");
    if (name == "lpop")
      fill("redis.call('LPUSH', 'mylist', 'xxx')",
           requests + 2 * job_.number("clients") * job_.number("pipeline"));
    command("CONFIG RESETSTAT");

    // Never --threads, which rounds the elapsed time to 250 ms.
    std::vector<std::string> argv = {installed_program(redis_benchmark_tool()), "--csv"};
    argv.insert(argv.end(),
                {"-t", name, "-n", job_.option("requests"), "-c", job_.option("clients")});
    argv.insert(argv.end(), {"-P", job_.option("pipeline"), "-r", std::to_string(keys)});
    if (port_ == 0) {
      argv.insert(argv.end(), {"-s", socket_});
    } else {
      argv.insert(argv.end(),
                  {"-h", "127.0.0.1", "-p", std::to_string(port_), "-a", load_password_});
    }
    server_->require_alive();  // With no server, redis-benchmark spins for ever.
    const Output output = workspace_.run({argv});
    Parsed parsed = parse_redis(output.text());
    parsed.operations = requests;

    server_->require_alive();
    const std::string statistics = command("INFO commandstats");
    const std::string_view line =
        before(after(statistics, "cmdstat_" + name + ":").value_or(""), "\r");
    const auto counter = [&](std::string_view key) {
      return to_integer(before(after(line, key).value_or(""), ",")).value_or(0);
    };
    require_confirmed("Redis", counter("calls=") - counter("failed_calls="), requests);
    return {.parsed = parsed, .own_seconds = output.seconds};
  }

  // Nothing if the server cannot be reached or refuses.
  template <typename... Arguments>
  std::optional<std::string> try_command(const char* format, Arguments... arguments) const {
    const timeval patience{static_cast<time_t>(workspace_.patience_seconds()) + 1, 0};
    const std::unique_ptr<redisContext, void (*)(redisContext*)> connection(
        redisConnectUnixWithTimeout(socket_.c_str(), patience), redisFree);
    if (!connection || connection->err != 0 ||
        redisSetTimeout(connection.get(), patience) != REDIS_OK)
      return {};
    using Reply = std::unique_ptr<void, void (*)(void*)>;
    const Reply login(redisCommand(connection.get(), "AUTH admin %s", admin_password_.c_str()),
                      freeReplyObject);
    const Reply owner(login ? redisCommand(connection.get(), format, arguments...) : nullptr,
                      freeReplyObject);
    const auto* reply = static_cast<const redisReply*>(owner.get());
    if (reply == nullptr || reply->type == REDIS_REPLY_ERROR) return {};
    return reply->str == nullptr ? "" : std::string(reply->str, reply->len);
  }

  template <typename... Arguments>
  std::string command(const char* format, Arguments... arguments) const {
    const auto reply = try_command(format, arguments...);
    if (!reply) throw Failure(fmt::format("Redis did not answer {}", before(format, " ")));
    return *reply;
  }

  void fill(const char* statement, std::int64_t count) const {
    constexpr std::int64_t slice = 100'000;
    for (std::int64_t first = 0; first < count; first += slice) {
      const auto script = fmt::format("for i = {}, {} do {} end", first,
                                      std::min(first + slice, count) - 1, statement);
      command("EVAL %s 0", script.c_str());
    }
  }

  const Job& job_;
  Workspace& workspace_;
  std::string socket_;
  int port_;
  // redis-benchmark takes its password only in argv, where others can read it; so that login can do
  // nothing but load.
  std::string load_password_ = random_hex(16);
  std::string admin_password_ = random_hex(16);
  std::unique_ptr<Server> server_;
};

class RedisRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    return {.tools = {redis_server_tool(), redis_benchmark_tool()},
            .memory_bytes = 64 * mebibyte + 16 * job.number("requests"),
            .open_files = static_cast<std::uint64_t>(job.number("clients")) + 64,
            .self_contained = true,
            .pausing = Pausing::sound,
            .reports_latency = true};
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<RedisWorkload>(job, workspace);
  }
};

}  // namespace

std::shared_ptr<Runner> make_redis_runner() { return std::make_shared<RedisRunner>(); }

}  // namespace mitsuite
