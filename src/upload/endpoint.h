#pragma once

#include <string>

#include "host/http.h"
#include "host/url.h"
#include "model/event.h"

namespace mitsuite {

// A server that the user named, and how to reach it.
struct Endpoint {
  std::string url;
  std::string token;  // Sent as a bearer token, unless it starts with "Basic ".
  std::string ca_file;
  double seconds = 60;

  // Throws InputError for a URL that is not http(s), or that holds a password.
  Url parsed() const;
  // Also throws InputError for a token that would travel in the clear.
  void check() const;
  // Without the query, which in a presigned URL is a secret.
  std::string shown() const;
  HttpRequest request() const;
  // After a passing fault it tries again, up to three times in all and no sooner than the server
  // asks, unless a repeat could store a result twice. Throws Failure unless the status is 2xx.
  HttpReply exchange(const HttpRequest& request, const Notify& notify) const;
};

bool is_url(const std::string& text);

// The body, unpacked if it is gzipped. Throws InputError.
std::string download_input(const Endpoint& endpoint, const Notify& notify);

}  // namespace mitsuite
