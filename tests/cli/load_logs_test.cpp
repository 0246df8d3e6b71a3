#include <fmt/format.h>

#include "tests/support/testing.h"

// Saved logs of load tools, from `import` to the gate.
namespace mitsuite {
namespace {

class LoadLogs : public Program {
 protected:
  static fs::path load_case(const std::string& name) {
    return SOURCE_DIR "/tests/cases/loads/" + name;
  }

  void add(const std::string& tool, const std::string& file, const std::string& side) {
    const Output output = mitsuite({"import", tool, file, "--name", "r", "--as", "m: " + side});
    EXPECT_EQ(output.exit_status, 0) << output.err;
    messages += output.err;
  }

  // Each file is a visit, and its name starts with its side.
  void add_folder(const std::string& tool, const std::string& name) {
    for (const auto& file : folder_entries(load_case(name)))
      add(tool, file, std::string(before(file.stem().string(), "-")));
  }

  // Four visits a side, which differ a little.
  void add_hey(const std::string& side, double rate, double milliseconds) {
    for (const double factor : {0.998, 1.0, 1.002, 1.001}) {
      const double requests = std::round(10 * rate * factor);
      add("hey",
          folder.write("hey.txt",
                       fmt::format("Summary:\nTotal: 10.0000 secs\nAverage: {:.4f} "
                                   "secs\nRequests/sec: {:.4f}\nresp wait: 0\n"
                                   "Status code distribution:\n[200] {} responses\n",
                                   milliseconds / factor / 1000, requests / 10, requests)),
          side);
    }
  }

  Output gate() const { return mitsuite({"compare", "r", "--fail-above", "5"}); }
  double cost() const { return json({"compare", "r"})["summaries"].at(0)["cost_percent"]; }
  double first_reading(const std::string& tool, const std::string& name) const {
    for (const Json& reading : json({"parse", tool, load_case(name)}).value("readings", Json())) {
      if (reading["primary"] == true) return reading["value"];
    }
    return 0;
  }

  std::string messages;
};

TEST_F(LoadLogs, AScriptThatSleepsIsScoredByItsLatency) {
  add_folder("k6", "k6-sleep");
  EXPECT_NEAR(cost(), 33.3, 1);
  EXPECT_EQ(gate().exit_status, 3);
  EXPECT_THAT(replace_all(gate().out, "\n", " "),
              ContainsRegex("did +not +keep +its +connections +waiting"));
}

TEST_F(LoadLogs, ALongSetupDoesNotDiluteTheCost) {
  add_folder("k6", "k6-setup");
  EXPECT_NEAR(cost(), 20, 0.01);
}

TEST_F(LoadLogs, MemtiersProgressLineCorrectsItsTotals) {
  add_folder("memtier", "memtier-totals");
  EXPECT_NEAR(cost(), 10, 0.01);
  EXPECT_THAT(messages, AllOf(HasSubstr("197802"), HasSubstr("180000")));
}

TEST_F(LoadLogs, AnotherPipelineIsAnotherTest) {
  add_folder("memtier", "memtier-config");
  EXPECT_THAT(messages, HasSubstr("pipeline '16' against '1'"));
  EXPECT_EQ(mitsuite({"compare", "r"}).exit_status, 2);
}

TEST_F(LoadLogs, MissesAreNotComparedWithHits) {
  add_folder("memtier", "memtier-misses");
  EXPECT_THAT(messages, HasSubstr("hits 'about 100%' against 'about 0%'"));
  EXPECT_EQ(mitsuite({"compare", "r"}).exit_status, 2);
}

TEST_F(LoadLogs, ARateLimitThatTheLogDoesNotStateStillShows) {
  add_folder("memtier", "memtier-rate");
  EXPECT_NEAR(cost(), 50, 0.01);
  EXPECT_NE(gate().exit_status, 0);
}

TEST_F(LoadLogs, VegetaWithoutARateIsCompared) {
  add_folder("vegeta", "vegeta-unpaced");
  EXPECT_NEAR(cost(), 10, 0.2);
}

TEST_F(LoadLogs, VegetaAtTwoRatesIsNot) {
  const std::string slow = read_if_present(load_case("vegeta-old.txt"));
  add("vegeta", load_case("vegeta-old.txt"), "off");
  add("vegeta",
      folder.write("fast", replace_all(replace_all(slow, "9000", "18000"), "300.03", "600.03")),
      "default");
  EXPECT_THAT(messages, HasSubstr("rate 'about 600/s' against 'about 300/s'"));
}

TEST_F(LoadLogs, WholeFilesAreRead) {
  EXPECT_DOUBLE_EQ(first_reading("k6", "k6-threshold.txt"), 1234.566667);
  EXPECT_THAT(mitsuite({"parse", "k6", load_case("k6-threshold.txt")}).out,
              ContainsRegex("average latency +8 "));
  EXPECT_DOUBLE_EQ(first_reading("hey", "hey-million.txt"), 40000);
  EXPECT_DOUBLE_EQ(first_reading("k6", "k6-handle-summary.json"), 1800);
  EXPECT_DOUBLE_EQ(first_reading("memtier", "memtier.json"), 120000);
  EXPECT_DOUBLE_EQ(first_reading("vegeta", "vegeta-old.txt"), 1.25);
}

TEST_F(LoadLogs, WithoutACountOfConnectionsAPacedLoadStillShowsItsLoss) {
  add_hey("off", 1000, 20);
  add_hey("default", 1000, 30);
  EXPECT_NEAR(cost(), 33.3, 0.5);
  EXPECT_EQ(gate().exit_status, 3);
}

TEST_F(LoadLogs, AndOneThatPushesIsScoredByItsRate) {
  add_hey("off", 1000, 50);
  add_hey("default", 980, 51);
  EXPECT_NEAR(cost(), 2, 0.01);
  EXPECT_EQ(json({"compare", "r"})["rows"].at(0)["primary"], true);
  EXPECT_EQ(gate().exit_status, 0);
}

TEST_F(LoadLogs, ARateThatItsLatencyDoesNotExplainPassesNoGate) {
  add_hey("off", 1000, 20);
  add_hey("default", 2000, 20);
  EXPECT_EQ(gate().exit_status, 4);
}

TEST_F(LoadLogs, NeitherDoesARateWithoutALatency) {
  for (const int rate : {1000, 1001, 1002, 1003, 1004, 1005})
    add("redis", folder.write("log", fmt::format("GET: {}.00 requests per second\n", rate)),
        rate % 2 == 0 ? "off" : "default");
  EXPECT_EQ(gate().exit_status, 4);
}

}  // namespace
}  // namespace mitsuite
