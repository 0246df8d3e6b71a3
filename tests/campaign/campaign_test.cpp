#include "tests/support/testing.h"

namespace mitsuite {
namespace {

using Campaigns = Program;

Words null_calls(const Words& more) {
  Words arguments = {"run", "syscall", "--only", "null", "--duration", "0.02"};
  arguments.insert(arguments.end(), more.begin(), more.end());
  return arguments;
}

TEST_F(Campaigns, RunsWithinOneBootAreOneVisit) {
  EXPECT_THAT(mitsuite(null_calls({})).err, HasSubstr("That is one side only"));
  const Json row = json(null_calls({}))["rows"][0];
  EXPECT_EQ(row["trials"].size(), 6U);
  EXPECT_EQ(row["visits"], 1);
  EXPECT_EQ(row["configuration"], json({"status"})["configuration"]);
  EXPECT_EQ(folder_entries(result_path("syscall") / "logs").size(), 2U);
}

TEST_F(Campaigns, NoRebootIsSuggestedWhenNothingWasMeasured) {
  const Output output = mitsuite({"run", "--quick", "--command", "false"});
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.err, Not(HasSubstr("Next:")));
}

TEST_F(Campaigns, TheSecondSideBringsTheComparison) {
  if (json({"status"})["configuration"] == "off")
    GTEST_SKIP() << "this machine runs with its protections off";
  ASSERT_EQ(mitsuite(null_calls({"--as", "earlier"})).exit_status, 0);
  // Stands in for a reboot, which a test cannot make.
  const fs::path composite = result_path("syscall") / "composite.xml";
  write_file(composite, replace_all(read_if_present(composite), "earlier", "off"));
  const Json comparison = json(null_calls({}));
  EXPECT_EQ(comparison["rows"][0]["verdict"], "unreplicated");
  EXPECT_THAT(comparison["warnings"].dump(), HasSubstr("nothing was switched"));
}

TEST_F(Campaigns, AnUpdateWithinOneBootIsNotPooled) {
  ASSERT_EQ(mitsuite(null_calls({})).exit_status, 0);
  const fs::path composite = result_path("syscall") / "composite.xml";
  const std::string other =
      replace_all(read_if_present(composite), R"("kernel":")", R"("kernel":"older-)");
  write_file(composite, other);
  const Output refusal = mitsuite(null_calls({}));
  EXPECT_EQ(refusal.exit_status, 2);
  EXPECT_THAT(refusal.err, HasSubstr("differs in kernel 'older-"));
  EXPECT_EQ(read_if_present(composite), other);
  EXPECT_FALSE(fs::exists(result_path("syscall") / "plan.json"));
}

TEST_F(Campaigns, AFailedOrHungJobIsRecordedAndTheOthersGoOn) {
  folder.write(
      "bin/hackbench",
      "#!/bin/sh\n[ \"$1\" = --threads ] && exec sleep 600\necho 'out of luck' >&2; exit 3\n");
  environment["PATH"] = folder / "bin";
  EXPECT_EQ(mitsuite({"run", "hackbench", "syscall", "--quick", "--timeout", "3", "--name", "r"})
                .exit_status,
            1);
  const Json rows = json({"show", "r"})["rows"];
  EXPECT_THAT(rows[0]["error"], HasSubstr("exit status 3: out of luck"));
  EXPECT_THAT(rows[1]["error"], HasSubstr("did not finish within the deadline"));
  EXPECT_TRUE(rows[1]["score"].is_null());
  EXPECT_EQ(rows[4]["trials"].size(), 2U);
  expect_valid_result_xml(result_path("r") / "composite.xml");
  expect_nothing_left();
}

// The other tests use our own statement of the schema, which is always at hand.
TEST_F(Campaigns, AResultIsValidAgainstPhoronixsOwnSchema) {
  REQUIRE_REFERENCE();
  EXPECT_EQ(mitsuite(null_calls({"--name", "r", "--command", "false"})).exit_status, 1);
  expect_valid_result_xml(result_path("r") / "composite.xml",
                          reference_folder() / "schemas/result-file.xsd");
}

TEST_F(Campaigns, AnInterruptKeepsTheTrialsAndResumeAddsTheRest) {
  const auto run = start({"run", "nginx", "--quick", "--trials", "4"});
  ASSERT_TRUE(eventually(
      [&] { return contains(background_output(), "trial 1:") && !workers("wrk").empty(); }));
  const Output second = mitsuite(null_calls({}));
  EXPECT_EQ(second.exit_status, 2);
  EXPECT_THAT(second.err, HasSubstr("process " + std::to_string(run->pid())));

  ::kill(run->pid(), SIGINT);
  EXPECT_EQ(wait_for(*run), 130);
  EXPECT_THAT(background_output(), HasSubstr("mitsuite resume nginx"));
  expect_nothing_left();
  const Json kept = json({"show", result_path("nginx") / "composite.xml"})["rows"][0];
  EXPECT_TRUE(kept["error"].is_null());
  EXPECT_THAT(mitsuite({"run", "nginx", "--quick"}).err, HasSubstr("has an unfinished run"));

  const Json trials = json({"resume", "nginx"})["rows"][0]["trials"];
  EXPECT_EQ(trials.size(), 4U);
  EXPECT_EQ(trials[0], kept["trials"][0]);
}

TEST_F(Campaigns, AbortAfterAKillKeepsTheTrialsAndSweepsUp) {
  const auto run = start({"run", "apache", "--quick", "--trials", "50"});
  ASSERT_TRUE(eventually([&] { return contains(background_output(), "trial 1:"); }));
  ::kill(run->pid(), SIGKILL);
  wait_for(*run);
  EXPECT_EQ(mitsuite({"abort", "apache"}).exit_status, 0);
  EXPECT_FALSE(fs::exists(result_path("apache") / "plan.json"));
  EXPECT_THAT(json({"show", "apache"})["rows"][0]["trials"], Not(IsEmpty()));
  expect_nothing_left();
}

}  // namespace
}  // namespace mitsuite
