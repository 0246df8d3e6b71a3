#include <fmt/format.h>

#include <algorithm>

#include "runners/redis_server.h"
#include "runners/support.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr int redis_keys = 10000;

const Tool& redis_benchmark_tool() {
  static const Tool tool{{"redis-benchmark", "valkey-benchmark", "redis6-benchmark"},
                         "redis-tools"};
  return tool;
}

std::int64_t redis_value_bytes(const Job& job) { return job.number_or("value-size", 3); }
std::int64_t redis_instances(const Job& job) { return job.number_or("instances", 1); }
// For each instance. One does more work for a request than Redis does, and cannot keep it busy.
std::int64_t redis_generators(const Job& job) {
  return std::min(job.number_or("generators", 1), job.number("clients"));
}
// The generators of an instance share its clients and its requests equally, so they end together.
std::int64_t share_of_generator(const Job& job, const std::string& option) {
  return job.number(option) / redis_generators(job);
}
std::int64_t requests_per_instance(const Job& job) {
  return share_of_generator(job, "requests") * redis_generators(job);
}
bool redis_persists(const Job& job) { return job.option_or("persistence", "off") != "off"; }

// The number after `key` in the reply to INFO; 0 if there is none.
std::int64_t info_number(std::string_view info, std::string_view key) {
  return to_integer(before(before(after(info, key).value_or(""), "\r"), ",")).value_or(0);
}

// The rate is all the requests over the time that the slowest generator took. Each latency is that
// of the middle one, since percentiles cannot be added up.
Parsed combine_generators(const std::vector<Parsed>& generators) {
  Parsed whole = generators.front();
  for (Reading& reading : whole.readings) {
    std::vector<double> values;
    for (const Parsed& generator : generators) {
      const auto same = std::ranges::find(generator.readings, reading.name, &Reading::name);
      if (same != generator.readings.end()) values.push_back(same->value);
    }
    std::ranges::sort(values);
    reading.value = reading.primary ? values.front() * static_cast<double>(generators.size())
                                    : values[values.size() / 2];
  }
  return whole;
}

class RedisWorkload : public Workload {
 public:
  RedisWorkload(const Job& job, Workspace& workspace)
      : job_(job),
        workspace_(workspace),
        command_(job.option("command")),
        lua_value_(fmt::format("string.rep('x', {})", redis_value_bytes(job))) {
    for (int number = 1; number <= redis_instances(job); ++number) {
      const RedisServer& server = servers_.emplace_back(job, workspace, number);
      // A GET that misses is a cheaper operation.
      if (command_ != "get") continue;
      server.repeat(fmt::format("redis.call('SET', string.format('key:%012d', i), {})", lua_value_),
                    redis_keys);
    }
  }

  std::vector<Reading> trial() override { return job_readings(run_load().parsed); }
  std::vector<Reading> paused_trial(int /*sides*/) override {
    const LoadRun run = run_load();
    return {{.value = static_cast<double>(run.parsed.operations) / run.own_seconds,
             .unit = run.parsed.readings.front().unit}};
  }
  Counters counters() const override {
    return {{operation_count, requests_per_instance(job_) * redis_instances(job_)},
            {load_threads_count, redis_generators(job_) * redis_instances(job_)}};
  }

 private:
  LoadRun run_load() {
    std::vector<Command> benchmarks;
    std::vector<std::int64_t> log_bytes_before;
    for (auto& server : servers_) {
      reset(server);
      log_bytes_before.push_back(info_number(server.command({"INFO"}), "aof_current_size:"));
      server.require_alive();  // With no server, redis-benchmark spins for ever.
      benchmarks.insert(benchmarks.end(), redis_generators(job_), benchmark_for(server));
    }
    const std::vector<Output> outputs = run_generators(workspace_, benchmarks);
    std::vector<Parsed> generators;
    generators.reserve(outputs.size());
    for (const Output& output : outputs) generators.push_back(parse_redis(output.text()));
    for (std::size_t i = 0; i < servers_.size(); ++i) {
      servers_[i].require_alive();
      confirm_work(servers_[i], log_bytes_before[i]);
    }
    LoadRun run{.parsed = combine_generators(generators), .own_seconds = outputs.front().seconds};
    run.parsed.operations = requests_per_instance(job_) * redis_instances(job_);
    return run;
  }

  void reset(const RedisServer& server) const {
    if (command_ != "get" && command_ != "set") server.command({"FLUSHALL"});
    if (command_ == "lpop") {
      const std::int64_t under_way = 2 * job_.number("clients") * job_.number("pipeline");
      server.repeat(fmt::format("redis.call('LPUSH', 'mylist', {})", lua_value_),
                    job_.number("requests") + under_way);
    }
    server.command({"CONFIG", "RESETSTAT"});
  }

  // Never --threads, which rounds the elapsed time to 250 ms.
  Command benchmark_for(const RedisServer& server) const {
    const auto share = [&](const char* id) { return std::to_string(share_of_generator(job_, id)); };
    std::vector<std::string> argv = {installed_program(redis_benchmark_tool()), "--csv"};
    argv.insert(argv.end(), {"-t", command_, "-n", share("requests")});
    argv.insert(argv.end(), {"-c", share("clients"), "-P", job_.option("pipeline")});
    argv.insert(argv.end(), {"-r", std::to_string(redis_keys)});
    argv.insert(argv.end(), {"-d", std::to_string(redis_value_bytes(job_))});
    std::ranges::copy(server.address_arguments(), std::back_inserter(argv));
    return {.argv = argv};
  }

  void confirm_work(const RedisServer& server, std::int64_t log_bytes_before) const {
    const std::string info = server.command({"INFO", "all"});
    const std::string_view calls =
        before(after(info, "cmdstat_" + command_ + ":").value_or(""), "\r");
    const std::int64_t requests = requests_per_instance(job_);
    require_confirmed("Redis", info_number(calls, "calls=") - info_number(calls, "failed_calls="),
                      requests);
    const bool sends_values = command_ == "set" || command_ == "lpush";
    const std::int64_t bytes =
        info_number(info, sends_values ? "total_net_input_bytes:" : "total_net_output_bytes:");
    if (command_ != "sadd" && bytes < requests * redis_value_bytes(job_)) {
      throw Failure(fmt::format("Redis moved only {} bytes in {} requests", bytes, requests));
    }
    const bool logged = info_number(info, "aof_current_size:") > log_bytes_before;
    if (redis_persists(job_) && command_ != "get" && !logged) {
      throw Failure("Redis wrote nothing to its append-only file");
    }
  }

  const Job& job_;
  Workspace& workspace_;
  std::string command_;
  std::string lua_value_;
  std::vector<RedisServer> servers_;
};

class RedisRunner : public Runner {
 public:
  Needs needs(const Job& job) const override {
    const std::string& command = job.option("command");
    const std::int64_t requests = job.number("requests");
    const bool uses_a_list = command == "lpush" || command == "lpop";
    const std::int64_t stored_bytes =
        (uses_a_list ? requests : redis_keys) * redis_value_bytes(job);
    const std::uint64_t memory = 64 * mebibyte + 16 * requests + stored_bytes * 3 / 2;
    const std::int64_t writes = command == "get" ? redis_keys : 2 * requests;
    const std::uint64_t log = redis_persists(job) ? writes * (64 + redis_value_bytes(job)) : 0;
    return {.tools = {redis_server_tool(), redis_benchmark_tool()},
            .disk_bytes = log * redis_instances(job),
            .memory_bytes = memory * redis_instances(job),
            .open_files = static_cast<std::uint64_t>(
                std::max(job.number("clients"), 4 * redis_instances(job)) + 64),
            .changes_data = redis_persists(job),
            .self_contained = true,
            .pausing = redis_persists(job) ? Pausing::unsound : Pausing::sound,
            .reports_latency = true,
            .starts_warm = !redis_persists(job)};
  }

  std::unique_ptr<Workload> start(const Job& job, Workspace& workspace) const override {
    return std::make_unique<RedisWorkload>(job, workspace);
  }
};

}  // namespace

std::shared_ptr<Runner> make_redis_runner() { return std::make_shared<RedisRunner>(); }

}  // namespace mitsuite
