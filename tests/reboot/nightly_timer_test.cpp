#include "tests/reboot/reboot_fixture.h"

namespace mitsuite {
namespace {

using NightlyTimer = Reboot;

TEST_F(NightlyTimer, SlowTheExampleMeasuresEachNightAndWritesTheCollectorsFile) {
  copy_guest_kernel(folder / "case/kernel");
  for (const std::string name : {"mitsuite-nightly.service", "mitsuite-nightly.timer"}) {
    folder.write(
        "case/nightly/" + name,
        replace_all(read_if_present(SOURCE_DIR "/examples/nightly/" + name), "server-suite",
                    "syscall --only null --quick --rounds 2 --memory 512M"));
  }
  const Command qemu = machine_for("run-nights");
  const std::string trouble = complaint<Failure>([&] { run_program(qemu, 1700); });
  log = extract("log");
  std::puts(log.c_str());
  ASSERT_THAT(log, HasSubstr("NIGHT 2")) << trouble << "\n" << read_if_present(folder / "console");

  // The gates cannot tell in an emulated machine, which must not fail the service.
  EXPECT_THAT(log, HasSubstr("NIGHT 1: success 4"));
  EXPECT_THAT(log, HasSubstr("NIGHT 2: success 4"));
  const std::string change = "\nmitsuite_history_overall_cost_change_ratio{";
  EXPECT_THAT(extract("night-1.prom"), HasSubstr("\nmitsuite_history_overall_cost_ratio{"));
  EXPECT_THAT(extract("night-1.prom"), Not(HasSubstr(change)));
  EXPECT_THAT(extract("night-2.prom"), HasSubstr(change));
  // Two nights of two rounds, on two sides.
  EXPECT_EQ(stored_visits().size(), 8U);
}

}  // namespace
}  // namespace mitsuite
