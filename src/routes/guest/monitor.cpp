#include "routes/guest/monitor.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>

#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {

Monitor::Monitor(const fs::path& socket)
    : socket_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  // A socket's address holds only 107 bytes, which a scratch folder's path may exceed.
  const Descriptor folder = open_file(socket.parent_path(), O_PATH);
  const std::string short_path =
      fmt::format("/proc/self/fd/{}/{}", folder.get(), socket.filename().string());
  sockaddr_un address{.sun_family = AF_UNIX};
  short_path.copy(address.sun_path, sizeof address.sun_path - 1);
  if (::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    fail_with_errno("reach QEMU's monitor");
  }
  execute("qmp_capabilities");
}

Json Monitor::execute(const std::string& command) {
  write_all(socket_, Json{{"execute", command}}.dump() + "\n", "to QEMU's monitor");
  // `stop` waits until the guest's disk is flushed.
  const Deadline deadline(120);
  while (true) {
    const Json message = parse_json(read_line(deadline));
    if (message.contains("return")) return message["return"];
    if (message.contains("error")) {
      throw Failure(fmt::format("QEMU refused '{}': {}", command, dump_json(message["error"])));
    }
  }
}

std::string Monitor::read_line(const Deadline& deadline) {
  while (!contains(received_, "\n")) {
    throw_if_interrupted();
    std::array<char, 4096> buffer;
    const ssize_t count = ::recv(socket_.get(), buffer.data(), buffer.size(), MSG_DONTWAIT);
    if (count > 0) {
      received_.append(buffer.data(), count);
    } else if (count == 0 || errno != EAGAIN) {
      throw Failure("QEMU closed its monitor");
    } else if (deadline.passed()) {
      throw Timeout("QEMU's monitor did not answer in " + describe_seconds(deadline.allowed()));
    } else {
      wait_for_activity({socket_.get()}, deadline.left());
    }
  }
  std::string line(before(received_, "\n"));
  received_.erase(0, line.size() + 1);
  return line;
}

}  // namespace mitsuite
