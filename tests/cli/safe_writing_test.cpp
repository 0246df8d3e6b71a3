// No command loses what is stored, whatever else runs and however a file is named.
#include <sys/stat.h>

#include "formats/text/file.h"
#include "host/folder_lock.h"
#include "store/annotations.h"
#include "store/result_writer.h"
#include "tests/support/made_up.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

class SafeWriting : public Program {
 protected:
  SafeWriting() { ResultWriter(stored).save(made_up({{.tests = {{"Redis", 0.92}}}})); }

  // "$0" is mitsuite.
  Output shell(const std::string& script) const {
    Command run = command({});
    run.argv = {"bash", "-c", script, program};
    return run_program(run);
  }

  // Answers yes on a terminal, once `meanwhile` has run at the prompt.
  std::string remove_after(const std::string& meanwhile) const {
    return shell("{ until grep -qs 'y/N' screen; do sleep 0.05; done; " + meanwhile +
                 " >/dev/null 2>&1; echo y; } | script -qefc \"$0 result remove r\" screen")
        .out;
  }

  ResultFolder stored{result_path("r")};
  fs::path composite = stored.path() / "composite.xml";
};

TEST_F(SafeWriting, EditsAndImportsAtOnceAreAllKept) {
  const Output output = shell(R"sh(
    for i in $(seq 12); do
      $0 result note r "note $i" & $0 result tag r "tag$i" &
      $0 import hackbench <(echo "Time: 1.$((100 + i))") --name r --as "m$i: off" &
    done; wait)sh");
  const Result result = stored.load();
  EXPECT_EQ(notes_of(result).size(), 12U) << output.err;
  EXPECT_EQ(result.visits.front().tags.size(), 12U);
  EXPECT_EQ(result.tests.at(1).samples.size(), 12U);
  EXPECT_THAT(folder_entries(stored.path()), ElementsAre(composite));
}

TEST_F(SafeWriting, AnEditThatWaitedForARemovedResultDoesNotBringItBack) {
  auto lock = FolderLock::try_lock(stored.path());
  ASSERT_TRUE(lock);
  const auto edit = start({"result", "note", "r", "late"});
  EXPECT_FALSE(edit->wait(Deadline(0.3)));
  remove_tree(stored.path());
  lock.reset();
  EXPECT_EQ(wait_for(*edit), 2);
  EXPECT_FALSE(fs::exists(stored.path()));
}

TEST_F(SafeWriting, RemoveTakesOnlyWhatItAskedAbout) {
  EXPECT_THAT(remove_after("$0 result note r later"), HasSubstr("has changed since"));
  fs::remove(folder / "screen");
  EXPECT_THAT(remove_after("touch home/results/r/plan.json"), HasSubstr("unfinished run"));
  EXPECT_TRUE(fs::exists(composite));
  fs::remove(folder / "screen");
  fs::remove(stored.path() / "plan.json");
  EXPECT_THAT(remove_after("true"), HasSubstr("Removed 'r'"));
}

TEST_F(SafeWriting, AnEditKeepsTheModeAndTheOwner) {
  REQUIRE_ROOT();
  give_to(composite, {1234, 4321});
  fs::permissions(composite, fs::perms(0640));
  ASSERT_EQ(mitsuite({"result", "note", "r", "x"}).exit_status, 0);
  struct stat status{};
  ASSERT_EQ(::stat(composite.c_str(), &status), 0);
  EXPECT_EQ(status.st_mode & ALLPERMS, 0640U);
  EXPECT_EQ(status.st_uid, 1234U);
  EXPECT_EQ(status.st_gid, 4321U);
}

TEST_F(SafeWriting, NoOutputReplacesAFileThatWasRead) {
  const std::string sheet = "machine,configuration,test,value\nm,off,t,2\nm,default,t,1\n";
  folder.write("a.csv", sheet);
  fs::create_symlink("a.csv", folder / "soft.csv");
  fs::create_hard_link(folder / "a.csv", folder / "hard.csv");
  fs::create_symlink(composite, folder / "link.xml");
  fs::copy(stored.path(), folder / "copy");
  const std::string xml = read_bytes(composite);
  for (const std::string line :
       {"merge a.csv -o a.csv", "merge soft.csv -o ./a.csv", "show a.csv -o hard.csv",
        "compare /dev/stdin -o a.csv <a.csv", "compare r --token-file a.csv -o soft.csv",
        "compare r --format json -o home/results/r/composite.xml", "merge r -o link.xml",
        "history copy --format json -o copy/../copy/composite.xml",
        "merge a.csv -o home/results/r/composite.xml", "show r -o home/results/r/plan.json"}) {
    const Output output = shell("$0 " + line);
    EXPECT_EQ(output.exit_status, 2) << line;
    EXPECT_THAT(output.err, HasSubstr("-o would overwrite")) << line;
  }
  EXPECT_EQ(read_bytes(folder / "a.csv"), sheet);
  EXPECT_EQ(read_bytes(composite), xml);
  EXPECT_EQ(shell("$0 compare r -o home/results/r/a.html && $0 compare r -o home/results/r/a.html")
                .exit_status,
            0);
}

TEST_F(SafeWriting, AResultPastTheLimitForStreamsOpens) {
  Result result = stored.load();
  result.foreign_header["InternalTags"] = std::string(stream_limit + 1, 'x');
  ResultWriter(stored).save(result);
  EXPECT_EQ(json({"compare", "r"})["rows"].size(), 1U);
  EXPECT_EQ(mitsuite({"result", "remove", "r", "--yes"}).exit_status, 0);
}

}  // namespace
}  // namespace mitsuite
