#include "host/machine.h"
#include "tests/runners/service_fixture.h"

namespace mitsuite {
namespace {

// It uses only names that the manual of the first release shows. Its server never rests.
constexpr const char* plugin_with_a_server =
    R"cpp(#include <mitsuite/plugin.h>
#include <csignal>
          using namespace mitsuite;
          struct Pinger : Workload {
            Pinger(Workspace& given) : workspace(given) {
              server = workspace.serve(
                  {{"sh", "-c",
                    "grep Cpus_allowed_list /proc/self/status >cpus; while :; do :; done"}},
                  SIGTERM);
              server->wait_until(
                  "start", [&] { return workspace.try_run({{"test", "-s", "cpus"}}).succeeded(); });
            }
            std::vector<Reading> trial() override {
              const Output load =
                  workspace.run({{"sh", "-c", "cat cpus; head -c 20M /dev/zero | sha256sum"}});
              return {{.value = 100 / load.seconds, .unit = "requests/s", .direction = Direction::higher}};
            }
            Counters counters() const override { return {{operation_count, 100}}; }
            Workspace& workspace;
            std::unique_ptr<Server> server;
          };
          struct PingRunner : Runner {
            Needs needs(const Job&) const override { return {}; }
            std::unique_ptr<Workload> start(const Job&, Workspace& workspace) const override {
              return std::make_unique<Pinger>(workspace);
            }
          };
          MITSUITE_PLUGIN(PingRunner)
    )cpp";

using PluginGains = OwnService;

TEST_F(PluginGains, AloneServerTimeTurnsAndPinning) {
  const CpuList cpus = usable_cpus();
  if (cpus.size() < 2) GTEST_SKIP() << "this needs two processors";
  fs::copy(SOURCE_DIR "/examples/plugin", folder / "ping");
  const Output built =
      run_program({{"c++", "-std=c++20", "-shared", "-fPIC", "-I", BUILD_DIR "/include", "-o",
                    folder / "ping/libsort.so", folder.write("ping.cpp", plugin_with_a_server)}},
                  600);
  ASSERT_EQ(built.exit_status, 0) << built.err;
  const std::string first = std::to_string(cpus.front());
  Json rows;
  // Noise can keep unpaused trials from bearing out honest turns, but not every time.
  for (int attempt = 0; attempt < 6 && (rows.empty() || !first_counters().contains(turn_count));
       ++attempt) {
    fs::remove_all(result_path("s"));
    rows =
        json({"run", "./ping", "--quick", "--name", "s", "--via", "runtime", "--configs",
              "default,current", "--rounds", "1", "--turn", "20ms", "--pin-server", first})["rows"];
  }
  EXPECT_THAT(rows.dump(), HasSubstr("(pinned), server CPU per request"));
  EXPECT_TRUE(first_counters().contains(turn_count));
  EXPECT_TRUE(
      run_program({{"grep", "-rqx", "Cpus_allowed_list:\t" + first, result_path("s") / "logs"}})
          .succeeded());
}

}  // namespace
}  // namespace mitsuite
