#include "host/process.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <grp.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "host/files.h"
#include "host/machine.h"
#include "host/process_table.h"
#include "host/programs.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

struct Pipe {
  Descriptor reader, writer;

  Pipe() {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) fail_with_errno("create a pipe");
    reader = Descriptor(ends[0]);
    writer = Descriptor(ends[1]);
  }
};

std::vector<char*> c_strings(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (auto& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_for(const Command& command) {
  TextMap variables = command.environment;
  variables.try_emplace("PATH", search_path());
  variables.try_emplace("LC_ALL", "C");
  std::vector<std::string> entries;
  for (const auto& [name, value] : variables) entries.push_back(fmt::format("{}={}", name, value));
  return entries;
}

// For descriptors that we inherited or that a library opened; ours are marked from the start. The
// call is spelt out, since glibc has it only from 2.34 on.
void close_others_on_exec() {
  constexpr long close_range = 436;  // The same on every architecture.
  constexpr unsigned only_on_exec = 1U << 2U;
  ::syscall(close_range, 3U, ~0U, only_on_exec);
}

// Runs between fork and exec.
bool become_child(const Launch& launch, pid_t parent, const std::array<int, 3>& streams,
                  const char* folder) {
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none{};
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::umask(022);
  for (int stream = 0; stream < 3; ++stream) {
    if (::dup2(streams.at(stream), stream) < 0) return false;
  }
  close_others_on_exec();
  if (::setsid() < 0 || (*folder != '\0' && ::chdir(folder) != 0)) return false;
  const Account& account = launch.account;
  if (account.uid != ::geteuid() &&
      (::setgroups(0, nullptr) != 0 || ::setgid(account.gid) != 0 || ::setuid(account.uid) != 0)) {
    return false;
  }
  // After setuid, which would clear it.
  const int orphan_signal = launch.orphan_signal != 0 ? launch.orphan_signal : launch.stop_signal;
  return ::prctl(PR_SET_PDEATHSIG, orphan_signal) == 0 && ::getppid() == parent;
}

// Appends what can be read now, and closes the pipe at its end.
void drain(Descriptor& reader, std::string& text) {
  std::array<char, 65536> buffer;
  // More than a pipe holds. Stopping there lets the caller take what a fast writer has sent.
  const std::size_t enough = text.size() + (4U << 20U);
  while (reader && text.size() <= enough) {
    const ssize_t count = ::read(reader.get(), buffer.data(), buffer.size());
    if (count == 0) reader.close();
    if (count <= 0) return;
    text.append(buffer.data(), count);
  }
}

// Its orphans have come to us. Left uncollected, a load's would pass for daemons of the server.
void collect_group(pid_t group) {
  for (const Deadline patience(1); !patience.passed();) {
    const pid_t collected = ::waitpid(-group, nullptr, WNOHANG);
    if (collected < 0) return;
    if (collected == 0) wait_for_activity({}, patience.left());
  }
}

// Some of them may be offline, as under nosmt, but not all.
std::optional<cpu_set_t> affinity_for(const Command& command) {
  if (command.cpus.empty()) return std::nullopt;
  if (std::ranges::find_first_of(command.cpus, usable_cpus()) == command.cpus.end()) {
    throw Failure(fmt::format("{} is pinned to the processors {}, and none of them is online",
                              command.shown_name(), cpu_list_text(command.cpus)));
  }
  cpu_set_t affinity{};
  for (const int cpu : command.cpus) CPU_SET(cpu, &affinity);
  return affinity;
}

}  // namespace

Process::Process(const Command& command, const Launch& launch, const Streams& streams)
    : launch_(launch) {
  watch_children();
  ::prctl(PR_SET_CHILD_SUBREAPER, 1);
  const std::string& name = command.argv.at(0);
  const auto program =
      contains(name, "/") ? std::optional(command.folder / name) : find_program(name);
  if (!program) throw Failure(name + " is not installed");
  std::vector<std::string> arguments = command.argv;
  arguments[0] = *program;
  std::vector<std::string> environment = environment_for(command);
  const auto argv = c_strings(arguments);
  const auto envp = c_strings(environment);
  const Descriptor executable = open_file(*program, O_PATH);
  const Descriptor input_file =
      open_file(command.input.empty() ? "/dev/null" : command.input, O_RDONLY);
  const int input = streams.in < 0 ? input_file.get() : streams.in;
  const auto affinity = affinity_for(command);
  Pipe errors;

  const pid_t parent = ::getpid();
  pid_ = ::fork();
  if (pid_ < 0) fail_with_errno("start " + name);
  if (pid_ == 0) {
    const sched_param no_priority{};
    const bool is_placed =
        (!affinity || ::sched_setaffinity(0, sizeof *affinity, &*affinity) == 0) &&
        (!command.is_batch || ::sched_setscheduler(0, SCHED_BATCH, &no_priority) == 0);
    if (is_placed &&
        become_child(launch, parent, {input, streams.out, streams.err}, command.folder.c_str())) {
      ::execve(argv[0], argv.data(), envp.data());
      // Our own helper may lie in a folder that the workload's account cannot enter, such as /root.
      if (errno == EACCES) ::fexecve(executable.get(), argv.data(), envp.data());
    }
    const int reason = errno;
    ::_exit(::write(errors.writer.get(), &reason, sizeof reason) < 0 ? 126 : 127);
  }
  errors.writer.close();
  if (launch.ledger != nullptr)
    launch.ledger->add_process(pid_, launch.stop_signal, launch.sweep_seconds);
  if (int reason = 0; ::read(errors.reader.get(), &reason, sizeof reason) > 0) {
    ::waitpid(pid_, nullptr, 0);
    errno = reason;
    fail_with_errno("start " + name);
  }
}

Process::~Process() {
  if (!ended() && launch_.stop_signal != SIGKILL) {
    ::kill(pid_, launch_.stop_signal);
    ::kill(-pid_, SIGCONT);
    wait(Deadline(launch_.stop_seconds));
  }
  // The child is collected only after this, so that its id cannot yet be someone else's.
  const bool ends_the_group = !launch_.keep_group || !ended_;
  if (ends_the_group) ::kill(-pid_, SIGKILL);
  ::waitpid(pid_, nullptr, 0);
  if (ends_the_group) collect_group(pid_);
}

bool Process::ended() {
  siginfo_t info{};
  if (!ended_ && ::waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
      info.si_pid == pid_) {
    ended_ = true;
    (info.si_code == CLD_EXITED ? ending_.exit_status : ending_.signal) = info.si_status;
  }
  return ended_;
}

bool Process::wait(const Deadline& deadline) {
  while (!ended() && !deadline.passed()) wait_for_activity({}, deadline.left());
  return ended();
}

bool Process::take_freeze_report() const {
  siginfo_t info{};
  return ::waitid(P_PID, pid_, &info, WSTOPPED | WCONTINUED | WNOHANG) == 0 && info.si_pid == pid_;
}

bool Process::was_frozen() {
  const std::int64_t pauses_at_last_look = std::exchange(pauses_seen_, paused_microseconds());
  const bool reported = take_freeze_report();
  const bool was_paused_with_us = paused_microseconds() != pauses_at_last_look;
  if (reported && !was_paused_with_us) frozen_ = true;
  return frozen_;
}

void run_into(Output& output, const Command& command, const Launch& launch,
              const Deadline& deadline, const std::function<void()>& on_output) {
  throw_if_interrupted();
  Pipe out;
  Pipe err;
  for (const Pipe* pipe : {&out, &err}) ::fcntl(pipe->reader.get(), F_SETFL, O_NONBLOCK);
  const Stopwatch watch;
  const double wall_start = seconds_since_boot();
  Process process(command, launch, out.writer.get(), err.writer.get());
  out.writer.close();
  err.writer.close();
  while (true) {
    const bool ended = process.ended();
    output.seconds = watch.seconds();
    output.wall_seconds = seconds_since_boot() - wall_start;
    output.was_frozen = process.was_frozen();
    drain(out.reader, output.out);
    drain(err.reader, output.err);
    throw_if_interrupted();
    if (output.out.size() + output.err.size() > output_limit) {
      throw Failure(fmt::format("{} printed more than the limit of {}", command.shown_name(),
                                describe_bytes(output_limit)));
    }
    if (on_output) on_output();
    if (ended) break;
    if (deadline.passed()) {
      throw Timeout(fmt::format("{} did not finish within the deadline of {}", command.shown_name(),
                                describe_seconds(deadline.allowed())));
    }
    wait_for_activity({out.reader.get(), err.reader.get()}, deadline.left());
  }
  output.exit_status = process.ending().exit_status;
  output.signal = process.ending().signal;
}

Output run_helper(const Command& command, std::chrono::duration<double> limit) {
  Output output;
  run_into(output, command, {}, Deadline(limit.count()));
  if (!output.succeeded()) throw Failure(describe_ending(command.shown_name(), output));
  return output;
}

std::string describe_ending(const std::string& program, const Output& output) {
  const std::string how =
      output.signal != 0
          ? fmt::format("was ended by signal {} ({})", output.signal, ::strsignal(output.signal))
          : fmt::format("ended with exit status {}", output.exit_status);
  return fmt::format("{} {}: {}", program, how, output_tail(output.text()));
}

void end_strays() {
  // Orphans are handed to us, and each one killed hands over its own children.
  for (bool found = true; found && ::waitpid(-1, nullptr, WNOHANG) >= 0;) {
    found = false;
    for (const auto& process : all_processes()) {
      if (process.parent != ::getpid() || ::kill(process.pid, SIGKILL) != 0) continue;
      ::waitpid(process.pid, nullptr, 0);
      found = true;
    }
  }
}

}  // namespace mitsuite
