#include <fmt/format.h>

#include <set>

#include "formats/phoronix/result_xml.h"
#include "formats/read_result.h"
#include "merge/merge.h"
#include "report/report.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

std::string copy_case(const std::string& name) {
  return read_if_present(SOURCE_DIR "/tests/cases/copies/" + name) + "\n";
}

Result merged_texts(const Words& texts, Remarks& remarks) {
  std::vector<Input> inputs;
  for (const auto& text : texts)
    inputs.push_back(input_from_bytes(text, fmt::format("f{}", inputs.size()), {}));
  return merge_inputs(inputs, {}, remarks);
}

Result merged_texts(const Words& texts) {
  Remarks remarks;
  return merged_texts(texts, remarks);
}

struct Tally {
  std::size_t rounds = 0, visits = 0, trials = 0;

  bool operator==(const Tally&) const = default;
  friend std::ostream& operator<<(std::ostream& stream, const Tally& tally) {
    return stream << tally.rounds << " rounds, " << tally.visits << " visits, " << tally.trials;
  }
};

Tally tally_of(const Result& result) {
  std::set<std::pair<std::string, int>> rounds;
  for (const auto& visit : result.visits) {
    if (visit.round > 0) rounds.emplace(visit.campaign, visit.round);
  }
  Tally tally{.rounds = rounds.size(), .visits = result.visits.size()};
  for (const auto& test : result.tests) {
    for (const auto& sample : test.samples) tally.trials += sample.trials.size();
  }
  return tally;
}

// In whatever order the files are given.
void expect_tally(Words texts, const Tally& expected) {
  std::ranges::sort(texts);
  do {
    EXPECT_EQ(tally_of(merged_texts(texts)), expected) << join(texts, "\n");
  } while (std::ranges::next_permutation(texts).found);
}

std::string rows_reversed(const std::string& csv) {
  Words rows = split_list(csv, "\n");
  std::reverse(rows.begin() + 1, rows.end());
  return join(rows, "\n");
}

std::string columns_reversed(const std::string& csv) {
  Words rows;
  for (const auto& row : split_list(csv, "\n")) {
    Words cells = split_list(row);
    std::ranges::reverse(cells);
    rows.push_back(join(cells, ";"));
  }
  return join(rows, "\n");
}

// One round for each pair of values, numbered from `first`.
std::string rounds_csv(const std::vector<std::pair<double, double>>& rounds, int first = 1) {
  std::string csv = "machine,configuration,test,unit,round,value\n";
  for (const auto& [off, on] : rounds)
    csv += fmt::format("m,off,build,s,{0},{1}\nm,default,build,s,{0},{2}\n", first++, off, on);
  return csv;
}

constexpr Tally base_tally{.rounds = 4, .visits = 8, .trials = 8};

TEST(Copies, AFileSavedAgainInAnyWayCountsOnce) {
  const std::string base = copy_case("base.csv");
  const std::string in_milliseconds = replace_all(
      rounds_csv({{100e3, 110e3}, {101e3, 111.5e3}, {99e3, 108.5e3}, {100.5e3, 110.2e3}}), ",s,",
      ",ms,");
  for (const auto& copy :
       {base, rows_reversed(base), replace_all(columns_reversed(rows_reversed(base)), ".", ","),
        replace_all(rows_reversed(base), "110.2", "1.102E+02"),
        replace_all(rows_reversed(base), "\nm,", "\nM,"), in_milliseconds,
        write_result_xml(merged_texts({rows_reversed(base)})),
        scores_csv(list_scores(merged_texts({base})))})
    expect_tally({base, copy}, base_tally);
  expect_tally({rows_reversed(base), copy_case("base-merged-by-0.1.0.xml")}, base_tally);
}

TEST(Copies, ASortedCopyOfVisitsCountsOnce) {
  const Tally once{.visits = 2, .trials = 4};
  expect_tally({copy_case("v1.csv"), copy_case("v1-sorted.csv")}, once);
  expect_tally({copy_case("v1-merged-by-0.1.0.xml"), copy_case("v1-sorted.csv")}, once);
  const std::string named =
      "machine,configuration,test,unit,visit,value\nm,off,t,s,a,1\nm,off,t,s,b,2\nm,on,t,s,c,3\n";
  expect_tally({named, rows_reversed(named)}, {.visits = 3, .trials = 3});
}

TEST(Copies, AGrownCopyAddsOnlyWhatIsNew) {
  const std::string base = copy_case("base.csv");
  const std::string grown = copy_case("grown.csv");
  const Tally five{.rounds = 5, .visits = 10, .trials = 10};
  expect_tally({base, grown, rows_reversed(grown)}, five);
  expect_tally({copy_case("base-merged-by-0.1.0.xml"), grown}, five);
  expect_tally({base, base + "m,off,link,s,2,7\n"}, {.rounds = 4, .visits = 8, .trials = 9});
}

TEST(Copies, AFileThatDiffersInOneValueCountsWithAWarning) {
  const std::string base = copy_case("base.csv");
  Remarks remarks;
  const Result result = merged_texts({base, replace_all(base, "108.5", "109.5")}, remarks);
  EXPECT_EQ(tally_of(result), (Tally{.rounds = 8, .visits = 16, .trials = 16}));
  EXPECT_THAT(remarks.warnings, ElementsAre(HasSubstr("f1 agrees with f0 in most values")));
}

TEST(Copies, AnExportCountsOnceBesideItsResult) {
  for (const auto& xml : {read_if_present(SOURCE_DIR "/tests/fixtures/format-1.xml"),
                          foreign_xml({{"m: off", "Xeon", "", 100}, {"m: on", "Xeon", "", 90}})}) {
    const Result result = merged_texts({xml});
    expect_tally({xml, scores_csv(list_scores(result))}, tally_of(result));
  }
}

TEST(Copies, TrueReplicatesCountAlsoWhereSomeValuesAgree) {
  const std::string base = copy_case("base.csv");
  const Tally eight{.rounds = 8, .visits = 16, .trials = 16};
  expect_tally({base, rounds_csv({{102, 112}, {98, 109}, {97, 108}, {103, 113}})}, eight);
  expect_tally({base, rounds_csv({{100, 110}, {101, 109}, {97, 108}, {103, 113}})}, eight);
  expect_tally({rounds_csv({{10, 11}, {10, 11}, {10, 11}, {10, 11}}),
                rounds_csv({{10, 11}, {10, 11}, {10, 12}, {10, 11}})},
               eight);
  expect_tally({rounds_csv({{10, 11}}), rounds_csv({{10, 12}}), rounds_csv({{10, 11}}, 2)},
               {.rounds = 3, .visits = 6, .trials = 6});
  expect_tally({base, replace_all(base, "\nm,", "\nother,")}, eight);
}

TEST(Copies, ManySystemsThatDescribeThemselvesAlikeEachCountOnce) {
  Words files;
  for (int i = 0; i < 40; ++i) files.push_back(foreign_xml({{"m: off", "Xeon", "", 100.0 + i}}));
  const std::string merged = write_result_xml(merged_texts(files));
  files.insert(files.begin(), merged);
  EXPECT_EQ(tally_of(merged_texts(files)), (Tally{.visits = 40, .trials = 80}));
}

}  // namespace
}  // namespace mitsuite
