#include "host/running_servers.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "host/cgroups.h"
#include "host/process.h"
#include "host/process_table.h"
#include "host/programs.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// With the user's environment, which may say where the engine is.
std::string ask_manager(std::vector<std::string> argv) {
  return run_helper({.argv = std::move(argv), .environment = whole_environment()}, 60s).out;
}

std::optional<ProcessEntry> living_process(std::string_view pid_text) {
  const auto pid = to_integer(trim(pid_text)).value_or(0);
  if (pid <= 0 || pid > std::numeric_limits<pid_t>::max()) return std::nullopt;
  const auto process = find_process(static_cast<pid_t>(pid));
  return process && process->state != ProcessState::zombie ? process : std::nullopt;
}

// A container that was started without a control group shares that of whoever started it.
fs::path cgroup_of_container(pid_t pid, std::string_view id) {
  const std::string group = cgroup_of(pid);
  const auto own_part = group.find(id);
  if (own_part == std::string::npos) return {};
  return cgroup_folder(group.substr(0, group.find('/', own_part)));
}

ServerProcesses inspect_container(const std::string& engine, const std::string& container) {
  const std::string answer = ask_manager(
      {engine, "inspect", "--type", "container", "--format", "{{.Id}} {{.State.Pid}}", container});
  const auto process = living_process(after(answer, " ").value_or(""));
  if (!process) throw Failure(engine + " has it, but it does not run on this machine");
  return {.pid = process->pid, .cgroup = cgroup_of_container(process->pid, before(answer, " "))};
}

}  // namespace

const std::vector<std::string>& container_engines() {
  static const std::vector<std::string> engines = {"docker", "podman"};
  return engines;
}

ServerProcesses find_unit(const std::string& unit) {
  const std::string answer = ask_manager(
      {"systemctl", "show", "--property=LoadState,ActiveState,MainPID,ControlGroup", unit});
  TextMap properties;
  for (const auto line : lines(answer))
    properties[std::string(before(line, "="))] = after(line, "=").value_or("");
  if (properties["LoadState"] == "not-found") throw Failure("systemd has no such unit");
  if (properties["ActiveState"] != "active") throw Failure("it is " + properties["ActiveState"]);
  const fs::path cgroup = cgroup_folder(properties["ControlGroup"]);
  auto main = living_process(properties["MainPID"]);
  if (main) return {.pid = main->pid, .cgroup = cgroup};
  for (const pid_t pid : cgroup.empty() ? std::vector<pid_t>() : cgroup_members(cgroup)) {
    const auto member = find_process(pid);
    if (member && (!main || member->start_time < main->start_time)) main = member;
  }
  if (!main) throw Failure("it has no process; name the unit that runs the server itself");
  return {.pid = main->pid, .cgroup = cgroup};
}

ServerProcesses find_container(const std::string& container) {
  std::vector<ServerProcesses> found;
  std::vector<std::string> reasons;
  for (const auto& engine : container_engines()) {
    if (!find_program(engine)) continue;
    try {
      found.push_back(inspect_container(engine, container));
    } catch (const Failure& error) {
      reasons.emplace_back(error.what());
    }
  }
  if (found.empty())
    throw Failure(reasons.empty() ? "neither docker nor podman is installed" : join(reasons, "; "));
  if (found.front().pid != found.back().pid)
    throw Failure("Docker and Podman each run one of that name; give its id");
  return found.front();
}

ServerProcesses find_by_pid_file(const fs::path& file) {
  const std::string content = read_if_present(file);
  if (content.empty()) throw Failure("the file is missing or empty, or may not be read");
  const auto process = living_process(before(content, "\n"));
  if (!process) throw Failure("the file names no running process");
  // After a boot, a file that was left behind may name a stranger. The margin is for a clock that
  // has been set since.
  constexpr double margin_seconds = 60;
  std::error_code gone;
  const std::chrono::duration<double> age =
      fs::file_time_type::clock::now() - fs::last_write_time(file, gone);
  if (gone || age.count() > seconds_since_start(*process) + margin_seconds)
    throw Failure("the file is older than the process that it names");
  return {.pid = process->pid};
}

std::vector<ServerProcesses> containers_of_our_clients() {
  const std::vector<ProcessEntry> ours = tree_of(::getpid(), all_processes());
  std::vector<ServerProcesses> containers;
  for (const auto& engine : container_engines()) {
    std::int64_t first_start = std::numeric_limits<std::int64_t>::max();
    for (const auto& process : ours) {
      if (process.name.starts_with(engine)) first_start = std::min(first_start, process.start_time);
    }
    if (first_start == std::numeric_limits<std::int64_t>::max()) continue;
    for (const auto& name :
         split_list(ask_manager({engine, "ps", "--format", "{{.Names}}"}), "\n")) {
      ServerProcesses container = inspect_container(engine, name);
      container.name = fmt::format("'{}'", name);
      const auto process = find_process(container.pid);
      const bool is_ours = std::ranges::count(ours, container.pid, &ProcessEntry::pid) > 0;
      if (process && process->start_time >= first_start && !is_ours)
        containers.push_back(container);
    }
  }
  return containers;
}

}  // namespace mitsuite
