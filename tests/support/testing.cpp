#include "tests/support/testing.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "formats/sheets/sheet.h"
#include "host/locations.h"
#include "host/process_table.h"
#include "host/programs.h"
#include "routes/guest/kernel.h"
#include "routes/guest/kernel_download.h"

namespace mitsuite {

fs::path reference_folder() { return fs::path(SOURCE_DIR).parent_path() / "shared"; }

TempFolder::TempFolder() {
  std::string pattern = "/var/tmp/test-of-mitsuite-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) fail_with_errno("make a folder");
  path_ = pattern;
  fs::permissions(path_, fs::perms(0755));
}

TempFolder::~TempFolder() { remove_tree(path_); }

std::string TempFolder::write(const std::string& name, const std::string& content) const {
  const fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  write_file(file, content);
  fs::permissions(file, fs::perms(0755));
  return file;
}

Output run_program(const Command& command, double seconds) {
  Output output;
  run_into(output, command, {}, Deadline(seconds));
  return output;
}

bool eventually(const std::function<bool()>& ready, double seconds) {
  for (const Deadline deadline(seconds); !deadline.passed(); wait_for_activity({}, 0.005)) {
    if (ready()) return true;
  }
  return false;
}

std::string copy_guest_kernel(const fs::path& root) {
  const TempFolder ledgers;
  Ledger ledger(ledgers.path());
  const auto known = available_kernel();
  const GuestKernel kernel =
      inspect_kernel(known ? *known : fetch_generic_kernel(ledger, [](const std::string&) {}));
  const fs::path modules = root / "lib/modules" / kernel.release;
  fs::create_directories(modules);
  fs::create_directories(root / "boot");
  fs::copy_file(kernel.image, root / "boot" / kernel.image.filename());
  for (const auto& module : kernel.modules) fs::copy_file(module, modules / module.filename());
  const fs::path built_in = "lib/modules/" + kernel.release + "/modules.builtin";
  fs::copy_file(kernel.image.parent_path().parent_path() / built_in, root / built_in);
  return kernel.image.filename();
}

Program::Program() : scratch(folder / "scratch") {
  fs::create_directory(scratch);
  environment = {{"MITSUITE_HOME", folder / "home"},
                 {"XDG_CACHE_HOME", cache_folder().parent_path()}};
  for (const char* name : {"http_proxy", "https_proxy", "APT_CONFIG"})
    environment[name] = environment_value(name);
}

Command Program::command(const Words& arguments) const {
  Command result{{program}, environment, folder.path()};
  result.environment["TMPDIR"] = scratch;
  result.argv.insert(result.argv.end(), arguments.begin(), arguments.end());
  return result;
}

Output Program::mitsuite(const Words& arguments) const {
  Output output;
  run_into(output, command(arguments), {account}, Deadline(850));
  return output;
}

Json Program::json(Words arguments) const {
  arguments.insert(arguments.end(), {"--format", "json"});
  const Output output = mitsuite(arguments);
  EXPECT_TRUE(output.succeeded()) << output.err;
  return Json::parse(output.out);
}

std::unique_ptr<Process> Program::start(const Words& arguments) const {
  const Descriptor log = open_file(folder / "background.log", O_WRONLY | O_CREAT | O_TRUNC);
  return std::make_unique<Process>(command(arguments), Launch{account}, log.get(), log.get());
}

int Program::wait_for(Process& process) {
  EXPECT_TRUE(eventually([&] { return process.ended(); }, 600));
  return process.ending().signal == 0 ? process.ending().exit_status : -process.ending().signal;
}

void Program::become_ordinary_user() {
  EXPECT_TRUE(
      run_program({{"cmake", "--install", BUILD_DIR, "--prefix", folder / "usr"}}).succeeded());
  program = folder / "usr/bin/mitsuite";
  account = workload_account();
  for (const auto& path : {scratch, folder / "home", folder / "cache"}) {
    fs::create_directories(path);
    fs::permissions(path, fs::perms::owner_all);
    give_to(path, account);
  }
  // Spares a second download of the guest's kernel.
  fs::create_directory(folder / "cache/mitsuite");
  give_to(folder / "cache/mitsuite", account);
  for (const char* name : {"kernels", "busybox"}) {
    if (fs::exists(cache_folder() / name))
      copy_tree(cache_folder() / name, folder / "cache/mitsuite" / name, account);
  }
  environment["XDG_CACHE_HOME"] = folder / "cache";
}

std::vector<pid_t> Program::workers(const std::string& part) const {
  std::vector<pid_t> found;
  for (const auto& process : all_processes()) {
    std::error_code gone;
    const std::string place = fs::read_symlink(fmt::format("/proc/{}/cwd", process.pid), gone);
    if (process.state == ProcessState::zombie || !place.starts_with(scratch.string())) continue;
    const std::string line = read_if_present(fmt::format("/proc/{}/cmdline", process.pid));
    if (contains(replace_all(line, std::string(1, '\0'), " "), part)) found.push_back(process.pid);
  }
  return found;
}

void Program::expect_nothing_left() const {
  EXPECT_THAT(workers(), IsEmpty());
  EXPECT_THAT(folder_entries(scratch), IsEmpty());
  EXPECT_THAT(folder_entries(folder / "home/running"), IsEmpty());
}

void Program::expect_valid_result_xml(const fs::path& file, const fs::path& schema) const {
  const Output output = run_program(
      {.argv = {"xmllint", "--noout", "--schema", schema, file}, .folder = folder.path()});
  EXPECT_TRUE(output.succeeded()) << output.err;
}

Result result_of(const std::string& rows) {
  return read_sheet("machine,configuration,profile,test,value,direction,round,visit\n" + rows,
                    "test.csv")
      .result;
}

std::string foreign_xml(const std::vector<ForeignSketch>& systems) {
  std::string header;
  std::string entries;
  for (const auto& system : systems) {
    header += fmt::format(
        "<System><Identifier>{}</Identifier><Hardware>Processor: {} @ 3.00GHz (4 Cores), Memory: "
        "8GB</Hardware>"
        "<Software>OS: Debian 12, Kernel: 6.1 "
        "(x86_64)</Software><User>alice</User><TimeStamp>{}</TimeStamp>"
        "<TestClientVersion>10.8.4</TestClientVersion><Notes>a note</Notes>"
        R"(<JSON>{{"security":"{}","own-key":"kept"}}</JSON></System>)",
        system.identifier, system.processor, system.timestamp, system.security);
    entries += fmt::format(
        "<Entry><Identifier>{0}</Identifier><Value>{1}</Value><RawString>{2}:{3}</RawString>"
        R"(<JSON>{{"entry-key":[1,2]}}</JSON></Entry>)",
        system.identifier, system.value, system.value - 1, system.value + 1);
  }
  return "<?xml version=\"1.0\"?>\n<PhoronixTestSuite><Generated><Title>t</Title>"
         "<LastModified>2024-01-01 "
         "00:00:00</LastModified><TestClient>c</TestClient><Description>d</Description>"
         "</Generated>" +
         header +
         "<Result><Identifier>pts/demo-1.0.0</Identifier><Title>Demo</Title><AppVersion>1</"
         "AppVersion>"
         "<Arguments>-x</Arguments><Description>Mode: "
         "X</Description><Scale>Ops</Scale><Proportion>HIB</Proportion>"
         "<DisplayFormat>BAR_GRAPH</DisplayFormat><Data>" +
         entries + "</Data></Result></PhoronixTestSuite>";
}

}  // namespace mitsuite
