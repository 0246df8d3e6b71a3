#include "host/programs.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

// nginx under the real load generators, whose output is edited to report errors.
class WebErrors : public Program {
 protected:
  void SetUp() override {
    for (const char* name : {"nginx", "wrk", "ab"}) {
      if (!find_program(name)) GTEST_SKIP() << name << " is not installed";
    }
  }

  Output run_with_edit(const std::string& client, const std::string& sed_script) {
    const std::string real = find_program(client).value_or(client);
    folder.write("bin/" + client, "#!/bin/sh\n" + shell_quote(real) + " \"$@\" | sed " +
                                      shell_quote(sed_script) + "\n");
    environment["PATH"] = (folder / "bin").string() + ":/usr/sbin:/usr/bin:/sbin:/bin";
    return mitsuite({"run", "nginx", "--quick", "--set", "nginx.client=" + client, "--name", "r"});
  }
};

TEST_F(WebErrors, AFewSocketErrorsAreStored) {
  const Output output = run_with_edit("wrk",
                                      "s/[0-9]* requests in .*/900000 requests in 1.00s\\n"
                                      "Socket errors: connect 0, read 9, write 0, timeout 0/;"
                                      "s/^Requests.sec:.*/Requests\\/sec: 900000.00/;"
                                      "s/^exact bytes:.*/exact bytes: 4000000000/");
  EXPECT_EQ(output.exit_status, 0) << output.err;
  EXPECT_THAT(mitsuite({"show", "r"}).out, ::testing::ContainsRegex("socket errors +0.001"));
}

TEST_F(WebErrors, AnotherLengthIsFatalForOurStaticPage) {
  const Output output = run_with_edit(
      "ab",
      "s/^Failed requests:.*/Failed requests: 1\\n(Connect: 0, Receive: 0, Length: 1, "
      "Exceptions: 0)/");
  EXPECT_EQ(output.exit_status, 1);
  EXPECT_THAT(output.text(), HasSubstr("had the wrong length"));
}

}  // namespace
}  // namespace mitsuite
