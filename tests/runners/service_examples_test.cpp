#include "tests/runners/service_fixture.h"

namespace mitsuite {
namespace {

// With these options Podman makes no control group, and keeps its state in the test's folder.
constexpr const char* private_podman = R"sh(#!/bin/sh
state=$(dirname "$0")/../podman
verb=$1
shift
[ "$verb" != run ] || set -- --cgroups disabled --ulimit nofile=1024:1024 --ulimit nproc=1024:1024 "$@"
exec /usr/bin/podman --root "$state/root" --runroot "$state/run" --tmpdir "$state/tmp" \
  --storage-driver vfs --cgroup-manager cgroupfs --events-backend none "$verb" "$@"
)sh";

class ServiceExample : public OwnService {
 protected:
  // Of a copy with a short warm-up and a low rate, which a busy machine can hold.
  Json rows_of(const std::string& file, const Words& more = {}) const {
    fs::copy(SOURCE_DIR "/examples/services", folder / "examples", fs::copy_options::recursive);
    const std::string text =
        replace_all(replace_all(read_if_present(folder / "examples" / file), "warmup = 120", ""),
                    "rate = 200", "rate = 40");
    Words arguments = {
        "run",
        folder.write("examples/" + file, replace_all(text, "[load]", "[load]\nwarmup = 1")),
        "--quick",
        "--trials",
        "1",
        "--name",
        "s"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Json rows = json(arguments)["rows"];
    expect_nothing_left();
    return rows;
  }
};

TEST_F(ServiceExample, Fio) {
  REQUIRE_PROGRAM("fio");
  EXPECT_THAT(tests_in(rows_of("fio.toml")), Contains(StartsWith("fio")));
}

TEST_F(ServiceExample, Memcached) {
  REQUIRE_PROGRAM("memcached");
  REQUIRE_PROGRAM("memcaslap");
  EXPECT_THAT(tests_in(rows_of("memcached.toml")),
              ElementsAre("memcached", "memcached, server CPU per request *"));
}

TEST_F(ServiceExample, AnApplicationWithADatabase) {
  EXPECT_THAT(tests_in(rows_of("orders/orders.toml")),
              ::testing::IsSupersetOf({"orders API", "orders API, p99 latency *"}));
}

TEST_F(ServiceExample, NodeBehindNginxRecordsEachServerApart) {
  REQUIRE_PROGRAM("node");
  REQUIRE_PROGRAM("hey");
  EXPECT_THAT(tests_in(rows_of("node-behind-nginx/shop.toml")),
              ::testing::IsSupersetOf({"shop", "shop, server CPU per request *"}));
  const Counters counters = first_counters();
  EXPECT_GT(counters.at(cpu_seconds_of_server(1)), 0);
  EXPECT_GT(counters.at(cpu_seconds_of_server(2)), 0);
}

TEST_F(ServiceExample, AloneJavaAtASteadyRate) {
  REQUIRE_PROGRAM("javac");
  REQUIRE_PROGRAM("k6");
  EXPECT_THAT(
      tests_in(rows_of("java/quotes.toml", {"--duration", "3"})),
      ::testing::IsSupersetOf({"quotes *", "quotes, average latency", "quotes, p99 latency *",
                               "quotes, server CPU per request *"}));
}

TEST_F(ServiceExample, AContainerThatStartLaunches) {
  REQUIRE_PROGRAM("podman");
  REQUIRE_ROOT();
  const std::string podman = folder.write("bin/podman", private_podman);
  environment["PATH"] = (folder / "bin").string() + ":" + search_path();
  fs::create_directory(folder / "empty");
  const Output attempt = run_program(
      {{podman, "run", "--rm", "--network", "host", "--rootfs", folder / "empty", "/absent"}});
  if (!contains(attempt.err, "/absent")) GTEST_SKIP() << "Podman cannot run here: " << attempt.err;
  EXPECT_THAT(tests_in(rows_of("container.toml")), Contains("container, server CPU per request *"));
}

}  // namespace
}  // namespace mitsuite
