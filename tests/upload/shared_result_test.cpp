#include "upload/shared_result.h"

#include "formats/phoronix/result_xml.h"
#include "formats/read_result.h"
#include "formats/text/file.h"
#include "pooling/result_editor.h"
#include "store/result_writer.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// Whatever must stay at home has "Secret" in it.
class Sharing : public Program {
 protected:
  std::string sent(const std::string& input, const Words& more = {}) const {
    Words arguments = {"upload", input, "--to", "http://127.0.0.1:9/", "--dry-run"};
    arguments.insert(arguments.end(), more.begin(), more.end());
    const Output output = mitsuite(arguments);
    EXPECT_EQ(output.exit_status, 0) << output.err;
    return output.out;
  }
  static Words names_in(const std::string& xml) {
    Words names;
    for (const auto& test : read_result_xml(xml, "sent").tests) names.push_back(test.name);
    return names;
  }

  // Into the result "r". A network namespace has a measuring lock of its own.
  void measure(const Words& arguments) const {
    Command run = command({"run", "--quick", "--trials", "1", "--name", "r"});
    run.argv.insert(run.argv.begin(),
                    {"unshare", "--net", "sh", "-c", R"(ip link set lo up; exec "$0" "$@")"});
    run.argv.insert(run.argv.end(), arguments.begin(), arguments.end());
    run_program(run);
  }
};

TEST_F(Sharing, NoLineOfAServiceFileIsSent) {
  REQUIRE_ROOT();
  fs::copy(SOURCE_DIR "/tests/cases/running", folder.path());
  measure({"secrets.toml"});
  const std::string xml = sent("r");
  EXPECT_THAT(lower(xml), AllOf(Not(HasSubstr("secret")), Not(HasSubstr("server.py"))));
  EXPECT_THAT(names_in(xml), Contains("orders"));
  EXPECT_THAT(sent("r", {"--keep-names"}), Not(HasSubstr("SecretA")));
  EXPECT_THAT(sent("r", {"--keep-text"}), AllOf(HasSubstr("SecretA"), HasSubstr("SecretE")));
  const std::string digest(before(
      after(ResultFolder(result_path("r")).load().tests.at(0).arguments, "file=").value(), " "));
  EXPECT_THAT(xml, AllOf(Not(HasSubstr(digest)), Not(HasSubstr("text-"))));
}

TEST_F(Sharing, CommandsStayDistinctAndOnlyNamedOnesAreTheSameFromAnyHome) {
  REQUIRE_ROOT();
  const std::string padding = ": " + std::string(70, 'x');
  measure({"--setup", ": SecretA", "--machine", "SecretB", "--command", ": SecretC, \xFF",
           "--command", "echo SecretD >&2; false", "--command", padding + " Secret1", "--command",
           padding + " Secret2"});
  measure({"--machine", "SecretB", "--command", ": SecretE", "--test", "build"});
  mitsuite({"result", "note", "r", "SecretF"});
  mitsuite({"result", "tag", "r", "SecretG"});
  const std::string xml = sent("r");
  EXPECT_THAT(xml, AllOf(Not(HasSubstr("Secret")), Not(HasSubstr("xxx"))));
  EXPECT_THAT(names_in(xml), AllOf(::testing::SizeIs(5), Contains("build")));
  expect_valid_result_xml(folder.write("first.xml", xml));

  fs::remove_all(folder / "home/identity");
  const std::string second = sent("r");
  Words names = names_in(xml);
  const Words other_names = names_in(second);
  std::erase_if(names,
                [&](const auto& name) { return std::ranges::count(other_names, name) == 0; });
  EXPECT_THAT(names, ::testing::ElementsAre("build")) << "each home has tags of its own";
  EXPECT_NE(read_result_xml(xml, "first").visits.at(0).machine,
            read_result_xml(second, "second").visits.at(0).machine);
}

TEST_F(Sharing, AProfilesChoicesAreSentButNotItsFreeText) {
  Result result;
  ResultEditor editor(result);
  editor.add_visit({.id = "v",
                    .machine = "m",
                    .configuration = "off",
                    .state = {.command_line = "root=Secret mitigations=off"},
                    .exclusion = "Secret"});
  const Trial trial{.visit = "v", .readings = {{"", 1, "s"}}, .work = {{"./Secret.sh", "aaaa"}}};
  editor.add_trial({.profile = "pgbench",
                    .title = "PostgreSQL",
                    .name = "PostgreSQL read-only",
                    .options = {{"mode", "read-only"}, {"scale", "16"}},
                    .arguments = "mode=read-only scale=16"},
                   trial, "t");
  editor.add_trial({.profile = "pgbench",
                    .title = "PostgreSQL",
                    .name = "PostgreSQL script=Secret.sql",
                    .options = {{"script", "Secret"}},
                    .arguments = "script=Secret"},
                   trial, "t");
  ResultWriter(ResultFolder(result_path("r"))).save(result);
  const std::string xml = sent("r");
  EXPECT_THAT(xml, AllOf(Not(HasSubstr("Secret")), Not(HasSubstr("aaaa"))));
  const Result shared = read_result_xml(xml, "sent");
  EXPECT_EQ(shared.tests.at(0).key(), result.tests.at(0).key());
  EXPECT_EQ(shared.visits.at(0).state.command_line, "mitigations=off");
  EXPECT_NE(shared.visits.at(0).exclusion, "");
}

TEST_F(Sharing, AnImportedLogsCommandsAndAddressesAreNotSent) {
  folder.write("wrk",
               "Running 1s test @ http://Secret/a?key=Secret\n1 threads and 4 "
               "connections\nRequests/sec: 5.00\n");
  folder.write("redis",
               "GET: 100.00 requests per second\neval Secret 0: 100.00 requests per second\n");
  folder.write(
      "hyperfine",
      R"({"results":[{"command":"curl -u Secret","mean":1,"times":[1],"exit_codes":[0]}]})");
  for (const char* tool : {"wrk", "redis", "hyperfine"})
    EXPECT_EQ(mitsuite({"import", tool, tool, "--name", "r", "--as", "m: off"}).exit_status, 0)
        << tool;
  const std::string xml = sent("r");
  EXPECT_THAT(xml, Not(HasSubstr("Secret")));
  EXPECT_THAT(names_in(xml), AllOf(Contains(HasSubstr("wrk")), Contains(HasSubstr("GET"))));
}

TEST_F(Sharing, OfAnotherProgramsFileOnlyListedFieldsAreSent) {
  std::string xml = foreign_xml({{"Secret-host", "Xeon", security_on}});
  for (const std::string text : {">t<", ">d<", ">alice<", ">a note<", ">-x<"})
    xml = replace_all(xml, text, ">Secret<");
  xml = replace_all(replace_all(xml, "\"kept\"", "\"Secret\""), "[1,2]", "\"Secret\"");
  folder.write("a.xml", replace_all(xml, "<Data>", "<Annotation>Secret</Annotation><Data>"));
  EXPECT_THAT(sent("a.xml"),
              AllOf(Not(HasSubstr("Secret")), HasSubstr("Mitigation of PTI"), HasSubstr("Xeon")));
  EXPECT_THAT(sent(SOURCE_DIR "/tests/cases/upload/upload-hostname.xml"), Not(HasSubstr("db17")));
  const Result whole = read_result_xml(sent("a.xml", {"--keep-names", "--keep-text"}), "sent");
  const Result original = parse_input(read_bytes(folder / "a.xml"), "a.xml", {});
  EXPECT_EQ(whole.tests, original.tests);
  EXPECT_EQ(whole.visits.at(0).foreign, original.visits.at(0).foreign);
}

TEST_F(Sharing, AProfileThatForbidsSharingIsHonouredEvenAfterItIsGone) {
  REQUIRE_ROOT();
  const fs::path profile = folder / "letters";
  fs::copy(SOURCE_DIR "/tests/promises/inputs/letters", profile);
  const fs::path definition = profile / "test-definition.xml";
  write_file(definition,
             replace_all(read_bytes(definition), "</TestProfile>",
                         "<AllowResultsSharing>FALSE</AllowResultsSharing></TestProfile>"));
  measure({"./letters"});
  fs::remove_all(profile);
  mitsuite({"merge", "r", "-o", "merged.xml"});
  for (const char* input : {"r", "merged.xml"}) {
    const Output output =
        mitsuite({"upload", input, "--to", "http://127.0.0.1:9/", "--dry-run", "--keep-text"});
    EXPECT_EQ(output.exit_status, 2);
    EXPECT_THAT(output.err, HasSubstr("AllowResultsSharing"));
    EXPECT_EQ(output.out, "");
  }
}

}  // namespace
}  // namespace mitsuite
