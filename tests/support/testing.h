#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "formats/read_result.h"
#include "host/files.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/errors.h"
#include "model/result.h"
#include "text/text.h"

namespace mitsuite {

using Json = nlohmann::json;
using Words = std::vector<std::string>;
using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;
using ::testing::UnorderedElementsAre;

// The message of the Error that `action` throws.
template <typename Error = InputError, typename Action>
std::string complaint(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "(nothing was thrown)";
}

// Reference material that is not ours to ship. Tests that need it are skipped where it is absent.
fs::path reference_folder();
#define REQUIRE_REFERENCE()                        \
  if (!fs::exists(reference_folder() / "samples")) \
  GTEST_SKIP() << "no reference samples beside the checkout"
#define REQUIRE_PROGRAM(name) \
  if (!find_program(name)) GTEST_SKIP() << (name) << " is not installed"
#define REQUIRE_ROOT() \
  if (::geteuid() != 0) GTEST_SKIP() << "this test needs root"

// A folder that every account can enter, removed at the end.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const fs::path& path() const { return path_; }
  fs::path operator/(const std::string& name) const { return path_ / name; }
  // Executable, with the folders on the way.
  std::string write(const std::string& name, const std::string& content) const;

 private:
  fs::path path_;
};

// Runs any program to its end, whatever its exit status.
Output run_program(const Command& command, double seconds = 120);
// Asks until `ready` says yes; false after a minute or so.
bool eventually(const std::function<bool()>& ready, double seconds = 60);

// Copies the guest route's kernel and the modules it needs to ROOT/boot and ROOT/lib. Returns the
// image's name.
std::string copy_guest_kernel(const fs::path& root);

// A redis-benchmark whose first run in a folder reports 1 ms, and every later one 500 ms.
inline constexpr const char* redis_benchmark_that_slows = R"sh(#!/bin/sh
[ -e ran ] && latency=500 || latency=1
touch ran
/usr/bin/redis-benchmark "$@" | sed -E "2s/^(\"[^\"]*\",\"[^\"]*\",)\"[^\"]*\"/\1\"$latency\"/"
)sh";

// The built program, with a home and a scratch folder of its own.
class Program : public ::testing::Test {
 protected:
  Program();

  Command command(const Words& arguments) const;
  Output mitsuite(const Words& arguments) const;
  // Adds --format json, and expects exit status 0.
  Json json(Words arguments) const;
  // In the background; its output goes to background_output().
  std::unique_ptr<Process> start(const Words& arguments) const;
  std::string background_output() const { return read_if_present(folder / "background.log"); }
  static int wait_for(Process& process);

  // From now on an installed copy runs unprivileged, with a private home, cache and scratch folder.
  void become_ordinary_user();

  fs::path result_path(const std::string& name) const { return folder / "home/results" / name; }
  // Running processes that work within the scratch folder and whose command line has `part`.
  std::vector<pid_t> workers(const std::string& part = "") const;
  void expect_nothing_left() const;
  void expect_valid_result_xml(const fs::path& file, const fs::path& schema = SOURCE_DIR
                                                     "/tests/fixtures/result.xsd") const;

  TempFolder folder;
  fs::path scratch;
  fs::path program = BUILD_DIR "/mitsuite";
  TextMap environment;
  Account account;
};

inline Result parse_input(std::string bytes, const std::string& source,
                          const ReadOptions& options) {
  return input_from_bytes(std::move(bytes), source, options).result;
}

// A result from CSV rows "machine,configuration,profile,test,value,direction,round,visit".
Result result_of(const std::string& rows);

struct ForeignSketch {
  std::string identifier;
  std::string processor;
  std::string security;
  double value = 100;
  std::string timestamp = "2024-01-01 00:00:00";
};
// A Phoronix result with one test.
std::string foreign_xml(const std::vector<ForeignSketch>& systems);
inline constexpr const char* security_on =
    "meltdown: Mitigation of PTI + spectre_v2: Mitigation of Retpolines";
inline constexpr const char* security_off =
    "meltdown: Vulnerable + spectre_v2: Vulnerable IBPB: disabled";

}  // namespace mitsuite
