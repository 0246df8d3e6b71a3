#include "formats/read_result.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

std::vector<double> csv_values(const std::string& bytes, DecimalMark mark = DecimalMark::unknown) {
  std::vector<double> values;
  const Result result = parse_input(bytes, "f.csv", {.decimal = mark});
  for (const auto& sample : result.tests.at(0).samples) values.push_back(sample.score().value());
  return values;
}

std::string two_rows(const std::string& separator, const std::string& first,
                     const std::string& second) {
  return replace_all("machine~configuration~test~unit~value\nm~off~t~ops/s~" + first +
                         "\nm~default~t~ops/s~" + second + "\n",
                     "~", separator);
}

TEST(CsvInput, AsPeopleSaveIt) {
  const std::string clean = two_rows(",", "1234.5", "987");
  std::string wide = "\xFF\xFE";
  for (const char letter : clean) wide += std::string{letter, '\0'};
  for (const auto& saved :
       {clean, wide, two_rows(";", "1234,5", "987"), two_rows(";", "1.234,5", "987"),
        two_rows("\t", "1 234,5", "987"), two_rows(",", "\"1,234.5\"", " 987 "),
        two_rows(";", "1'234.5", "9.87E+02"), "\xEF\xBB\xBF" + clean,
        "Café results, 2018\n\n" + clean + ",,,,\n\n", replace_all(clean, "\n", "\r\n"),
        clean + "\x1A", std::string(trim(clean)) + "\x1A", clean + "# it's 5\" wide, \"roughly\n",
        replace_all(replace_all(clean, "machine", " MACHINE"), "m,default", "M,Default")}) {
    EXPECT_THAT(csv_values(saved), ElementsAre(1234.5, 987)) << saved;
    EXPECT_EQ(parse_input(saved, "f", {}).visits.at(1), parse_input(clean, "f", {}).visits.at(1))
        << saved;
  }
}

TEST(CsvInput, OneValueCanShowTheMarkForAll) {
  EXPECT_THAT(csv_values(two_rows(";", "1.234", "9,5")), ElementsAre(1234, 9.5));
  EXPECT_THAT(csv_values(two_rows(";", "1.234", "9.5")), ElementsAre(1.234, 9.5));
  EXPECT_THAT(csv_values(two_rows(",", "1.234", "987")), ElementsAre(1.234, 987));
  EXPECT_THAT(csv_values(two_rows(";", "1.234", "987"), DecimalMark::comma),
              ElementsAre(1234, 987));
}

TEST(CsvInput, ASecondaryTestNeedsNoDirection) {
  const std::string table =
      "machine,configuration,test,unit,value,primary\nm,off,errors,%,0.01,no\n";
  EXPECT_EQ(parse_input(table, "f", {}).tests.at(0).direction, Direction::none);
}

TEST(CsvInput, BadValuesGetFileAndLine) {
  const std::vector<std::pair<std::string, const char*>> cases = {
      {two_rows(";", "987", "1,234"), "f.csv:3: the value '1,234' is ambiguous"},
      {two_rows(";", "1,5", "2.5"), "f.csv:3: the value '2.5' has another decimal mark"},
      {two_rows(",", "-1", "1"), "f.csv:2: the value '-1' is not above zero"},
      {two_rows(",", "inf", "1"), "f.csv:2: the value 'inf' is not a number"},
      {two_rows(",", "", ""), "f.csv:1: no row has a value"},
      {two_rows(",", "1", "1,\x1A,5"), "f.csv:3: the row has 7 fields"},
      {two_rows(",", "1", "1,5"), "f.csv:3: the row has 6 fields"},
      {two_rows(",", "\"1", "2"), "f.csv:2: a quote is never closed"},
      {replace_all(two_rows(",", "1", "2"), "ops/s", "points"),
       "f.csv:2: the unit 'points' does not tell"},
      {"machine,test,value\nm,t,1\n", "it lacks configuration"}};
  for (const auto& entry : cases)
    EXPECT_THAT(complaint([&] { csv_values(entry.first); }), HasSubstr(entry.second));
}

}  // namespace
}  // namespace mitsuite
