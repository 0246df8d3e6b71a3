#pragma once

#include <optional>
#include <string>

#include "host/descriptor.h"
#include "host/waiting.h"

namespace mitsuite {

// Messages of any bytes in both directions, over a socket or a guest's serial port.
class Channel {
 public:
  explicit Channel(Descriptor end) : end_(std::move(end)) {}

  // Throws Failure if the other end is closed.
  void send(std::string_view message);

  // Nothing once the other end is closed. Throws Interrupted; and Timeout, but never while a
  // message is waiting.
  std::optional<std::string> receive(const Deadline& deadline);

 private:
  bool is_readable() const;
  std::optional<std::string> take_whole_message();

  Descriptor end_;
  std::string received_;
};

struct SocketPair {
  SocketPair();

  Descriptor ours;
  Descriptor theirs;
};

}  // namespace mitsuite
