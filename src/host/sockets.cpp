#include "host/sockets.h"

#include <fmt/format.h>
#include <netdb.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <memory>

#include "host/files.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {

ReservedPort::ReservedPort() : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int yes = 1;
  if (!socket_ || ::bind(socket_.get(), generic, size) != 0 ||
      ::getsockname(socket_.get(), generic, &size) != 0 ||
      ::setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0) {
    fail_with_errno("find a free loopback port");
  }
  number_ = ntohs(address.sin_port);
}

bool accepts_connections(int port, const std::string& host) {
  const addrinfo wanted{.ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  if (::getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found) != 0) return false;
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, ::freeaddrinfo);
  for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
    const Descriptor client(::socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0));
    const timeval patience{.tv_sec = 1};  // A server whose queue is full gives no answer.
    ::setsockopt(client.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    if (::connect(client.get(), address->ai_addr, address->ai_addrlen) == 0) return true;
  }
  return false;
}

bool MachineLock::is_held() {
  return contains(read_if_present("/proc/net/unix"), "@mitsuite-measuring");
}

MachineLock::MachineLock()
    : socket_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  const sockaddr_un address{AF_UNIX, "\0mitsuite-measuring"};
  const auto* generic = reinterpret_cast<const sockaddr*>(&address);
  if (socket_ && ::bind(socket_.get(), generic, sizeof address) == 0 &&
      ::listen(socket_.get(), SOMAXCONN) == 0)
    return;
  if (errno != EADDRINUSE) fail_with_errno("take the measuring lock");
  ucred holder{};
  socklen_t size = sizeof holder;
  const bool known = ::connect(socket_.get(), generic, sizeof address) == 0 &&
                     ::getsockopt(socket_.get(), SOL_SOCKET, SO_PEERCRED, &holder, &size) == 0 &&
                     holder.pid > 0;
  throw InputError(fmt::format(
      "another mitsuite run{} is measuring on this machine; two at once would spoil both",
      known ? fmt::format(" (process {})", holder.pid) : ""));
}

}  // namespace mitsuite
