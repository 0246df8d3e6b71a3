#pragma once

#include <optional>
#include <string>

#include "host/descriptor.h"
#include "host/waiting.h"

namespace mitsuite {

// Lines of text in both directions, over a socket or a guest's serial port.
class LineChannel {
 public:
  explicit LineChannel(Descriptor end) : end_(std::move(end)) {}

  // `line` ends in a line feed. Throws Failure if the other end is closed.
  void send(std::string_view line);

  // The next line without its line feed; nothing once the other end is closed. Throws Timeout, but
  // never while a line is waiting, and Interrupted.
  std::optional<std::string> receive(const Deadline& deadline);

 private:
  bool is_readable() const;

  Descriptor end_;
  std::string received_;
};

struct SocketPair {
  SocketPair();

  Descriptor ours;
  Descriptor theirs;
};

}  // namespace mitsuite
