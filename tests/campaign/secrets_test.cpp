#include "host/secrets.h"

#include <fmt/format.h>

#include "host/identity.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(MaskSecrets, KnowsTheWaysInWhichAValueIsEchoed) {
  const TextMap secrets = {{"PW", "it's a/\"key\""}, {"PEM", "line one\nline two"}, {"N", "4"}};
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"xit's a/\"key\"x", "x[value of PW]x"},
      {R"(+ db 'it'\''s a/"key"')", "+ db '[value of PW]'"},
      {R"({"pw":"it's a/\"key\""})", R"({"pw":"[value of PW]"})"},
      {"db://u:it%27s%20a%2F%22key%22@h", "db://u:[value of PW]@h"},
      {"line one\r\nline two", "[value of PEM]\r\n[value of PEM]"},
      {"4 threads, 1402 ops, 4.5 s, 2.4 s, 4.",
       "[value of N] threads, 1402 ops, 4.5 s, 2.4 s, [value of N]."}};
  for (const auto& [text, masked] : cases) EXPECT_EQ(mask_secrets(text, secrets), masked);
}

TEST(MaskSecrets, KnowsEachCharacterInAnyEscape) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"Hunter2/Zebra+x=", "Hunter2/Zebra%2Bx%3D"},
      {"Hunter2 Zebra!", "Hunter2+Zebra%21"},
      {"Hüter2Zebra", R"(H\u00fcter2Zebra)"},
      {"Hüter2Zebra", "Hüter2Zebra"},
      {"Hunter2$Zebra!", R"(Hunter2\$Zebra\!)"},
      {"Hunter2  Zebra", "Hunter2 Zebra"},
      {"postgres://app:Hunter2Zebra@db/x", "Hunter2Zebra"}};
  for (const auto& [value, printed] : cases) {
    EXPECT_EQ(mask_secrets("<" + printed + ">", {{"PW", value}}), "<[value of PW]>") << printed;
  }
}

TEST(MaskSecrets, KnowsAValueWithinAnyBase64) {
  for (const std::string user : {"a:", "ab:", "abc:"}) {
    const std::string masked =
        mask_secrets(base64(user + "Hunter2Zebra!"), {{"PW", "Hunter2Zebra!"}});
    EXPECT_THAT(masked, ContainsRegex(R"(^.{0,6}\[value of PW\].{0,3}$)"));
  }
}

class Secrets : public Program {
 protected:
  Secrets() { environment["DB_PASSWORD"] = "hunter2-correct-horse"; }

  // What is stored, and what would be uploaded.
  std::string all_traces_of(Words arguments) {
    arguments.insert(arguments.begin(), {"run", "--quick", "--name", "r", "--env", "DB_PASSWORD"});
    printed = mitsuite(arguments).text();
    std::string traces;
    for (const auto& entry : fs::recursive_directory_iterator(result_path("r"))) {
      traces += entry.path().string() + read_if_present(entry);
    }
    return traces + mitsuite({"upload", "r", "--to", "http://127.0.0.1:1/", "--dry-run"}).text();
  }

  std::string printed;
};

TEST_F(Secrets, AnEchoedValueIsInNothingThatIsStored) {
  const std::string traces =
      all_traces_of({"--command", "echo denied for $DB_PASSWORD >&2; false", "--command",
                     "echo $DB_PASSWORD", "--teardown", "echo $DB_PASSWORD; false"});
  EXPECT_THAT(traces,
              AllOf(HasSubstr("denied for [value of DB_PASSWORD]"), Not(HasSubstr("hunter2"))));
  EXPECT_THAT(printed, Not(HasSubstr("hunter2")));
}

TEST_F(Secrets, NorIsTheStartOfOneWhereAMessageIsCut) {
  EXPECT_THAT(all_traces_of({"--metric", "rate: ([0-9]+)", "--higher", "--command",
                             "printf '%190s%s' x $DB_PASSWORD | tr ' ' x"}),
              AllOf(HasSubstr("matches nothing"), Not(HasSubstr("hunter2"))));
}

TEST_F(Secrets, NorIsOneThatTheUsersShellPutIntoTheLine) {
  const std::string traces = all_traces_of({"--command", "echo hunter2-correct-horse >given"});
  EXPECT_THAT(traces, Not(HasSubstr("hunter2")));
  EXPECT_EQ(read_if_present(folder / "given"), "hunter2-correct-horse");
}

TEST_F(Secrets, AMetricIsReadBeforeMasking) {
  environment["RATE"] = "12345";
  const Json row = json({"run", "--quick", "--env", "RATE", "--metric", "[0-9]+", "--unit",
                         "requests/s", "--command", "echo $RATE"})["rows"][0];
  EXPECT_EQ(row["score"], 12345);
  EXPECT_EQ(row["direction"], "higher");
}

TEST_F(Secrets, LogsAreForTheirOwnerAlone) {
  all_traces_of({"--trials", "1", "--command", "echo $DB_PASSWORD | rev"});
  const fs::path logs = result_path("r") / "logs";
  EXPECT_EQ(fs::status(logs).permissions(), fs::perms::owner_all);
  Words modes;
  for (const auto& entry : fs::recursive_directory_iterator(logs)) {
    if (entry.is_regular_file())
      modes.push_back(fmt::format("{:o}", static_cast<unsigned>(entry.status().permissions())));
  }
  EXPECT_THAT(modes, ElementsAre("600"));
}

}  // namespace
}  // namespace mitsuite
