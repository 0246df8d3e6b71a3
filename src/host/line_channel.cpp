#include "host/line_channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>

#include "host/files.h"
#include "model/errors.h"

namespace mitsuite {

void LineChannel::send(std::string_view line) { write_all(end_, line, "to the visit's channel"); }

bool LineChannel::is_readable() const {
  pollfd watched{.fd = end_.get(), .events = POLLIN};
  return ::poll(&watched, 1, 0) > 0;
}

std::optional<std::string> LineChannel::receive(const Deadline& deadline) {
  std::size_t line_end = received_.find('\n');
  while (line_end == std::string::npos) {
    throw_if_interrupted();
    if (!is_readable()) {
      if (deadline.passed()) throw Timeout("nothing came in time");
      wait_for_activity({end_.get()}, deadline.left());
      continue;
    }
    std::array<char, 65536> buffer;
    const ssize_t count = ::read(end_.get(), buffer.data(), buffer.size());
    if (count <= 0) return std::nullopt;
    const std::size_t searched = received_.size();
    received_.append(buffer.data(), count);
    line_end = received_.find('\n', searched);
  }
  std::string line = received_.substr(0, line_end);
  received_.erase(0, line_end + 1);
  return line;
}

SocketPair::SocketPair() {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    fail_with_errno("create a pair of sockets");
  }
  ours = Descriptor(ends[0]);
  theirs = Descriptor(ends[1]);
}

}  // namespace mitsuite
