#include "routes/guest/file_sharing.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "model/errors.h"
#include "routes/guest/platform.h"
#include "runners/support.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* virtiofsd_socket = "files";

std::string answer_of(const fs::path& program, const std::vector<std::string>& arguments) {
  Command command{{program}};
  command.argv.insert(command.argv.end(), arguments.begin(), arguments.end());
  Output output;
  run_into(output, command, {}, Deadline(60));
  return output.out;
}

// Before version 1.13 it cannot keep a guest from writing to the host's files.
std::optional<fs::path> read_only_virtiofsd() {
  auto program = locate_tool({.programs = {"virtiofsd", "/usr/libexec/virtiofsd"}});
  if (program && !contains(answer_of(*program, {"--help"}), "--readonly")) program.reset();
  return program;
}

std::vector<FileSharing> find_file_sharing() {
  const auto qemu = locate_tool(guest_platform().qemu);
  const std::string devices = qemu ? answer_of(*qemu, {"-device", "help"}) : "";
  std::vector<FileSharing> offered;
  // A QEMU that is missing or does not answer is reported where it is run.
  if (devices.empty() || contains(devices, "virtio-9p-pci")) offered.push_back(FileSharing::nine_p);
  if (contains(devices, "vhost-user-fs-pci") && read_only_virtiofsd())
    offered.push_back(FileSharing::virtiofs);
  return offered;
}

}  // namespace

const std::vector<FileSharing>& offered_file_sharing() {
  static const std::vector<FileSharing> offered = find_file_sharing();
  return offered;
}

std::vector<std::string> modules_for(FileSharing sharing) {
  if (sharing == FileSharing::virtiofs) return {"virtiofs"};
  return {"9pnet_virtio", "9p"};
}

std::string mount_options_for(FileSharing sharing) {
  if (sharing == FileSharing::virtiofs) return "-t virtiofs -o ro";
  return "-t 9p -o trans=virtio,version=9p2000.L,msize=524288,ro,cache=loose";
}

std::vector<std::string> qemu_options_for(FileSharing sharing, std::uint64_t memory_bytes) {
  if (sharing == FileSharing::nine_p) {
    return {"-virtfs",
            "local,path=/,mount_tag=host,security_model=none,readonly=on,multidevs=remap"};
  }
  // virtiofsd writes straight into the guest's memory.
  return {"-object",
          fmt::format("memory-backend-memfd,id=memory,size={}M,share=on", memory_bytes >> 20U),
          "-machine",
          "memory-backend=memory",
          "-chardev",
          fmt::format("socket,id=files,path={}", virtiofsd_socket),
          "-device",
          "vhost-user-fs-pci,chardev=files,tag=host"};
}

std::unique_ptr<Process> start_virtiofsd(const fs::path& folder, Ledger* ledger) {
  const auto program = read_only_virtiofsd();
  if (!program) throw Failure("virtiofsd 1.13 or later is not installed");
  fs::remove(folder / virtiofsd_socket);
  const fs::path log_path = folder / "virtiofsd.log";
  const Descriptor log = open_file(log_path, O_WRONLY | O_CREAT | O_TRUNC);
  // A sandbox would hold the whole of / anyway, and need privileges. The guest's overlay cannot
  // cross into announced submounts.
  const Command command{
      .argv = {*program, "--shared-dir=/", "--readonly", "--sandbox=none", "--cache=always",
               "--no-announce-submounts", fmt::format("--socket-path=./{}", virtiofsd_socket)},
      .folder = folder};
  auto server = std::make_unique<Process>(command, Launch{.ledger = ledger}, log.get(), log.get());
  const Deadline patience(60);
  while (!fs::exists(folder / virtiofsd_socket)) {
    if (server->wait(Deadline(0.01)) || patience.passed())
      throw Failure("virtiofsd did not start: " + output_tail(read_if_present(log_path)));
  }
  return server;
}

}  // namespace mitsuite
