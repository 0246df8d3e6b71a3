#include "host/channel.h"

#include <poll.h>
#include <sys/socket.h>

#include <array>

#include "host/files.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {

// A message goes as its length in decimal, a line feed, and its bytes.
void Channel::send(std::string_view message) {
  write_all(end_, std::to_string(message.size()) + "\n" + std::string(message),
            "to the measuring process");
}

std::optional<std::string> Channel::take_whole_message() {
  const std::size_t line_feed = received_.find('\n');
  if (line_feed == std::string::npos) return std::nullopt;
  const auto length =
      static_cast<std::size_t>(to_integer(received_.substr(0, line_feed)).value_or(0));
  const std::size_t start = line_feed + 1;
  if (received_.size() - start < length) return std::nullopt;
  std::string message = received_.substr(start, length);
  received_.erase(0, start + length);
  return message;
}

bool Channel::is_readable() const {
  pollfd watched{.fd = end_.get(), .events = POLLIN};
  return ::poll(&watched, 1, 0) > 0;
}

std::optional<std::string> Channel::receive(const Deadline& deadline) {
  while (true) {
    if (auto message = take_whole_message()) return message;
    throw_if_interrupted();
    if (!is_readable()) {
      if (deadline.passed()) throw Timeout("nothing came in time");
      wait_for_activity({end_.get()}, deadline.left());
      continue;
    }
    std::array<char, 65536> buffer;
    const ssize_t count = ::read(end_.get(), buffer.data(), buffer.size());
    if (count <= 0) return std::nullopt;
    received_.append(buffer.data(), count);
  }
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
