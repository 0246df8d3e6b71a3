#include "routes/reboot/caps.h"
#include "tests/reboot_logic/fake_machine.h"

namespace mitsuite {
namespace {

enum class InjectedFault { crash, power_cut, shutdown, interrupt, error, error_until_reboot };
constexpr auto enum_names(InjectedFault /*unused*/) {
  return std::array{"Crash", "PowerCut", "Shutdown", "Interrupt", "Error", "ErrorUntilReboot"};
}

// Makes the step with this number, counted from now, meet the fault.
void inject(FakeMachine& machine, InjectedFault fault, std::size_t number) {
  const std::size_t position = machine.steps.size() + number;
  machine.on_step = [&machine, fault, position, faulty_boot = -1](const std::string& step) mutable {
    if (faulty_boot == machine.boots && step == machine.steps[position]) throw Failure("injected");
    if (machine.steps.size() != position + 1) return;
    if (fault == InjectedFault::crash) machine.kill();
    if (fault == InjectedFault::power_cut) machine.cut_power();
    if (fault == InjectedFault::shutdown) machine.going_down = true;
    if (fault == InjectedFault::shutdown || fault == InjectedFault::interrupt) throw Interrupted();
    if (fault == InjectedFault::error_until_reboot) faulty_boot = machine.boots;
    throw Failure("injected");
  };
}

// With nobody's help, the machine must be safe, and stay so at its next boot.
void expect_safe_at_rest(FakeMachine& machine) {
  machine.come_to_rest();
  machine.on_step = nullptr;
  EXPECT_FALSE(machine.in_campaign_boot());
  if (machine.armed) {
    EXPECT_TRUE(machine.unit_is_installed());
  }
}

class RebootSweep : public ::testing::TestWithParam<InjectedFault> {};

TEST_P(RebootSweep, AtEveryStepOfACampaign) {
  const Words configurations = {"old", "off"};
  FakeMachine undisturbed;
  undisturbed.run(undisturbed.plan(configurations));
  undisturbed.come_to_rest();
  ASSERT_EQ(undisturbed.trials_made, 4U);
  const auto first_arm = std::ranges::find(undisturbed.steps, "arm") - undisturbed.steps.begin();

  for (std::size_t number = 0; number < undisturbed.steps.size(); ++number) {
    SCOPED_TRACE("step " + std::to_string(number) + ", " + undisturbed.steps[number]);
    FakeMachine machine;
    const Plan plan = machine.plan(configurations);
    inject(machine, GetParam(), number);
    machine.run(plan);
    expect_safe_at_rest(machine);
    // A process that died in the usual boot leaves the campaign waiting.
    if (machine.staging->has_campaign()) machine.resume();
    machine.come_to_rest();

    if (std::ranges::count(machine.steps, "install unit") == 0) {
      // Killed before it had a record, it leaves files that only `abort` puts away.
      if (machine.staging->has_campaign()) machine.abort();
      EXPECT_FALSE(machine.staging->has_campaign());
      EXPECT_EQ(machine.campaign_boots, 0);
      continue;
    }
    machine.expect_clean_end();
    EXPECT_LE(machine.campaign_boots, boot_limit(plan));
    const bool is_setback = GetParam() == InjectedFault::crash ||
                            GetParam() == InjectedFault::power_cut ||
                            GetParam() == InjectedFault::shutdown;
    if (is_setback && std::cmp_greater_equal(number, first_arm)) {
      EXPECT_EQ(machine.trials_made, 4U) << machine.early_end();
    }
    if (machine.trials_made < 4) {
      EXPECT_TRUE(!machine.early_end().empty() || !machine.errors.empty()) << "it ended silently";
    }
  }
}

// An interrupted `abort` once left a flag that turned restoring off.
TEST_P(RebootSweep, AtEveryStepOfAnAbortInAnUnprotectedBoot) {
  for (std::size_t number = 0; number < 12; ++number) {
    SCOPED_TRACE("step " + std::to_string(number));
    FakeMachine machine;
    machine.run(machine.plan({"off", "default"}));
    machine.boot();
    ASSERT_TRUE(machine.in_campaign_boot());
    inject(machine, GetParam(), number);
    machine.abort();
    // The unit has either been stopped, which reboots, or goes on.
    if (!machine.going_down) machine.start_unit();
    expect_safe_at_rest(machine);
    if (machine.staging->has_campaign()) machine.resume();

    machine.expect_clean_end();
    EXPECT_EQ(machine.trials_made, 0U);
    EXPECT_THAT(machine.early_end(), HasSubstr("it was aborted"));
  }
}

INSTANTIATE_TEST_SUITE_P(Faults, RebootSweep, ::testing::ValuesIn(all_values<InjectedFault>()),
                         [](const auto& fault) { return name_of(fault.param); });

}  // namespace
}  // namespace mitsuite
