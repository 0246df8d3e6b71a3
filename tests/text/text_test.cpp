#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(Text, NumbersMustBeWholeAndFinite) {
  EXPECT_EQ(to_number(" +1.5e3 "), 1500);
  for (const char* bad : {"", "1,5", "12abc", "inf", "nan", "1e999", "+-1"})
    EXPECT_FALSE(to_number(bad)) << bad;
}

TEST(Text, LinesEndInAnyOfThreeWays) {
  EXPECT_THAT(lines("a\r\nb\rc\n\nd"), ElementsAre("a", "b", "c", "", "d"));
}

TEST(Text, ControlCharactersAndBrokenUtf8AreReplaced) {
  EXPECT_EQ(valid_text("a\x1B[2J\xC2\x9B\xFF é\t"), "a\uFFFD[2J\uFFFD\uFFFD\uFFFD é\t");
}

TEST(Text, NumbersHaveNoExponent) {
  EXPECT_EQ(plain_number(150, 2), "150");
  EXPECT_EQ(plain_number(1234567, 6), "1234567");
  EXPECT_EQ(plain_number(0.00001234, 2), "0.000012");
  EXPECT_EQ(plain_number(2.5, 6), "2.5");
  EXPECT_EQ(plain_number(0, 2), "0");
}

TEST(Text, ShorteningCountsCharacters) {
  EXPECT_EQ(shorten("äöüß", 4), "äöüß");
  EXPECT_EQ(shorten("äöüß", 3), "äö…");
}

TEST(Text, AnOutputsTailStartsAtAWholeWord) {
  EXPECT_EQ(output_tail("10.11.12.13 failed" + std::string(4096 - 12, ' ')), "failed");
}

TEST(Text, SuggestsTheNearestName) {
  EXPECT_THAT(suggest("pgbnch", {"redis", "pgbench", "osbench"}), HasSubstr("'pgbench'"));
  EXPECT_THAT(suggest("server", {"redis", "server-suite"}), HasSubstr("'server-suite'"));
}

TEST(Text, QuotedTextSurvivesAShell) {
  const std::string text = R"(it's "$HOME" `x` \ ;)";
  EXPECT_EQ(run_program({{"sh", "-c", "printf %s " + shell_quote(text)}}).out, text);
}

}  // namespace
}  // namespace mitsuite
