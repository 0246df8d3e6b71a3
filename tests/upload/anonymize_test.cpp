#include "upload/anonymize.h"

#include <set>

#include "input/file.h"
#include "model/result_editor.h"
#include "phoronix/result_xml.h"
#include "store/load.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(Anonymizing, RemovesWhatIdentifiesAndKeepsMachinesApart) {
  Remarks remarks;
  const Result foreign = read_result_xml(foreign_xml({{"secret-host", "Xeon"}}), "f");
  Result own = result_of(
      "db1.corp,off,command,ping 10.1.2.3,100,higher\ndb1.corp,off,command,ping "
      "10.1.2.4,90,higher\n"
      "nginx,off,nginx,nginx,5,higher\n");
  own.title = "db1.corp by bob";
  own.visits[0].state = {
      "6.1", "root=UUID=1234-abcd ip=10.9.9.9 mitigations=off", {{"meltdown", "Vulnerable"}}};
  own.tests[0].samples[0].trials.push_back(
      {"2", std::nullopt,
       "/home/carol/x.sh: 0a:1b:2c:3d:4e:5f fe80::1:2 dave@inner.corp https://wiki.corp/a"});
  const Result result =
      anonymized(merge_inputs({{"a", own}, {"b", foreign}}, {}, remarks), "salt", {"bob"});
  const std::string xml = write_result_xml(result);
  for (const char* secret : {"corp", "bob", "carol", "dave", "alice", "secret-host", "10.1.2",
                             "10.9", "1234-abcd", "0a:1b", "fe80"}) {
    EXPECT_THAT(xml, Not(HasSubstr(secret)));
  }
  const Result reread = read_result_xml(xml, "f");
  EXPECT_NE(reread.visits.at(0).machine, reread.visits.at(1).machine);
  EXPECT_EQ(reread.visits.at(0).state.command_line, "mitigations=off");
  ASSERT_EQ(reread.tests.size(), 4U);
  EXPECT_EQ(reread.tests[2].name, "nginx");
  EXPECT_EQ(anonymized(own, "salt", {}).visits[0].machine, reread.visits[0].machine);
}

// One trial of `job`, as it is read back from a stored result.
Result stored_trial(const Job& job, Trial trial = {}, const std::string& machine = "box") {
  Result result;
  ResultEditor editor(result);
  editor.add_visit({.id = "v", .machine = machine, .configuration = "off"});
  trial.visit = "v";
  if (trial.error.empty()) trial.readings = {{"", 1, "s"}, {"latency", 2, "ms"}};
  editor.add_trial(job, trial, "t");
  return read_result_xml(write_result_xml(result), "stored");
}

// Named as release 0.1.0 named it.
Job command_job(const std::string& line) {
  return {.profile = "command",
          .title = "Command",
          .name = shorten(replace_all(line, "\n", " "), 60),
          .options = {{"command", line}},
          .arguments = line};
}

std::string sent_for(const Result& result, const Words& local_names = {}) {
  return write_result_xml(anonymized(result, "salt", local_names));
}

std::string scrubbed_description(const std::string& text) {
  return anonymized({.description = text}, "salt", {}).description;
}

TEST(Anonymizing, RemovesAHostNameInNotes) {
  const std::string file = SOURCE_DIR "/tests/cases/upload/upload-hostname.xml";
  const Result result = anonymized(read_result_xml(read_text(file), file), "salt", {});
  EXPECT_THAT(result.visits.at(0).foreign->notes,
              ::testing::MatchesRegex("Q&A rig address-[0-9a-f]{8}"));
  EXPECT_THAT(write_result_xml(result), Not(HasSubstr("db17")));
}

TEST(Anonymizing, TellsHostNamesFromOtherDottedWords) {
  for (const std::string host :
       {"zeus.intra.example.org", "ZEUS.Example.COM", "zeus.local", "zeus.de", "db.zeus.co.uk",
        "db.zeus.pl", "db.rack4.zeus", "1.zeus.example.net", "zeus.example.org.", "zeus.lan:5432",
        "/var/log/zeus.example.org.log", "bücher.zeus.at", "ip-10-0-0-7.zeus.internal"}) {
    EXPECT_THAT(lower(scrubbed_description("rig (" + host + ") is up")),
                ::testing::MatchesRegex(R"(rig \([a-z/]*address-[0-9a-f]{8}[.:0-9]*\) is up)"))
        << host;
  }
  const std::string harmless =
      "sh bench.sh a.py linux-6.1.tar.xz data.tar.gz libc.so.6 5.14.0-70.el9.x86_64 2.3.Final "
      "sort.lines=5 net.core.somaxconn org.example.Main scene.v2.blend e.g. 3.60GHz Node.js "
      "psql -h localhost, localhost: connection refused";
  EXPECT_EQ(scrubbed_description(harmless), harmless);
}

TEST(Anonymizing, RemovesShortHostNamesInAnyCase) {
  const Trial trial{.error = "hera: no route from ZEUS to Apollo_2"};
  const std::string sent = sent_for(
      stored_trial(command_job("true"), trial, "hera.corp.example-guest"), {"zeus.site", "apollo"});
  for (const char* name : {"hera", "zeus", "apollo"})
    EXPECT_THAT(lower(sent), Not(HasSubstr(name)));
  EXPECT_THAT(sent, HasSubstr("no route from"));
}

TEST(Anonymizing, AHostThatIsNamedOnceIsRemovedEverywhere) {
  for (const char* line :
       {"ping zeus.intra.example.org", "psql -h zeus", "mysql --host=zeus", "PGHOST=zeus psql",
        "ssh zeus true", "scp a me@zeus:", "curl http://zeus:80/", "load --host zeus.acme"}) {
    const Trial trial{.error = contains(line, "acme") ? "zeus.acme is down" : "zeus is down"};
    EXPECT_THAT(sent_for(stored_trial(command_job(line), trial)), Not(HasSubstr("zeus"))) << line;
  }
}

TEST(Anonymizing, KnowsAddressesAndHostsInTighterForms) {
  for (const char* line :
       {"psql -h10.77.2.3", "cat host_10.77.2.3_x", "ping 192.168.077.010",
        "ping 2001:db8:77:2::/64", "arp aa-bb-77-dd-ee-ff", "on ip-10-77-2-3 now", "psql -hzeus77",
        "ssh -t -p 22 zeus77", "sqlcmd Server=zeus77", R"(type C:\Users\zeus77)"}) {
    EXPECT_THAT(scrubbed_description(line), Not(::testing::ContainsRegex("[-.:]0?77[-.:]|zeus")))
        << line;
  }
}

TEST(Anonymizing, KeepsFactsThatAHostIsNamedAfter) {
  Result result = stored_trial(command_job("sleep 10"), {}, "10.1.2.3");
  const TextMap facts = {{fact::os, "Debian GNU/Linux 12"},
                         {fact::processor, "Intel(R) Xeon(R) Gold"},
                         {"nginx version", "nginx/1.2.3.4"}};
  result.visits[0].facts = facts;
  const Result sent = anonymized(result, "salt", {"debian", "xeon.example.org", "nginx"});
  EXPECT_EQ(sent.visits[0].facts, facts);
  EXPECT_EQ(sent.tests[0].name, "sleep 10");
}

// Whatever stands before the secret decides where it is cut.
TEST(Anonymizing, NoPartOfASecretSurvivesACut) {
  for (const std::string secret : {"198.51.100.234", "zeus.intra.example.org", "zoe@example.org",
                                   "fd7a:115c::9e:7", "/home/zoe/bench", "zebulon"}) {
    for (std::size_t before_secret = 25; before_secret < 62; ++before_secret) {
      const std::string line =
          "a\n" + std::string(before_secret, 'x') + " " + secret + " and then more words";
      const Job profile_job{.profile = "own", .title = line, .name = line};
      const Job unrelated_job{.profile = "own", .title = line, .name = "other"};
      const Trial failed{.error = shorten(line, 60) + " | next line"};
      for (const Result& result : {stored_trial(command_job(line)), stored_trial(profile_job),
                                   stored_trial(unrelated_job, failed)}) {
        EXPECT_THAT(sent_for(result, {"zebulon"}), Not(HasSubstr("x " + secret.substr(0, 1))));
      }
    }
  }
}

TEST(Anonymizing, ACutNameWithNoSecretStaysAsItIs) {
  const Result result = stored_trial(command_job("make --jobs=4 " + std::string(70, 'x')));
  EXPECT_EQ(anonymized(result, "salt", {}).tests, result.tests);
}

TEST(Anonymizing, WorkKeepsItsDifferencesButNotItsPathsOrDigests) {
  Result result = stored_trial(command_job("true"));
  result.tests[0].samples[0].trials[0].work = {
      {folder_part, "aaaa"}, {"/home/zoe/a.sh", "aaaa"}, {"/home/zoe/b.sh", "bbbb"}};
  const auto work_with = [&](const std::string& salt) {
    return anonymized(result, salt, {"folder"}).tests[0].samples[0].trials[0].work;
  };
  const WorkIdentity work = work_with("salt");
  ASSERT_EQ(work.size(), 3U);
  std::multiset<std::string> digests;
  for (const auto& [part, digest] : work) {
    EXPECT_THAT(part, Not(HasSubstr("zoe")));
    EXPECT_THAT(digest, AllOf(Not("aaaa"), Not("bbbb")));
    digests.insert(digest);
  }
  EXPECT_EQ(digests.count(work.at(folder_part)), 2U);
  EXPECT_NE(work_with("pepper").at(folder_part), work.at(folder_part));
}

}  // namespace
}  // namespace mitsuite
