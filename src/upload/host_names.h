#pragma once

#include <string>
#include <string_view>
#include <vector>

// Finds host names in free text. Nothing marks one for certain, so these rules lean towards hiding:
// a file that is taken for a host costs less than a host that is taken for a file.
namespace mitsuite {

// The names such as db1.example.org or nas.local in `text`, as views into it, in order.
std::vector<std::string_view> find_domain_names(std::string_view text);

// "db1" for "db1.example.org". Empty for an IP address, and for a name with no domain.
std::string short_host_name(std::string_view name);

// The words that `text` shows to be host names, and which may also stand alone elsewhere: the first
// label of a host's domain name, and what follows "--host", "ssh", "http://" and the like.
std::vector<std::string> find_short_host_names(std::string_view text);

}  // namespace mitsuite
