#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace mitsuite {

// Replaces the words that identify a machine or a person by tags such as "address-3fa29c01". With
// one salt, the same word always gives the same tag.
class Scrubber {
 public:
  // `names` are hosts and users. They are matched as whole words, in any case.
  Scrubber(std::string salt, const std::vector<std::string>& names);

  // This scrubber, except that `word` may stay: a host called nginx must not hide the nginx test.
  Scrubber allowing(std::string_view word) const;

  std::string tag(std::string_view kind, std::string_view secret) const;
  // A digest that cannot be checked against a guess without the salt.
  std::string digest(std::string_view secret) const;

  // Names, UUIDs, addresses and home paths, and any word that an ellipsis cuts short.
  std::string text(std::string text) const;
  // The same but for IPv4 addresses, which a version such as 1.2.3.4 looks like.
  std::string version(std::string text) const;
  // Only the names that were given.
  std::string names(std::string text) const;
  // For `cut` text that may be the shortened start of one of `originals`. It is shortened anew
  // from the scrubbed original, so that no half of an address stays and no harmless word is lost.
  std::string shortened(const std::string& cut, const std::vector<std::string>& originals) const;

 private:
  std::string domain_names(std::string_view text) const;

  std::string salt_;
  std::vector<std::string> names_;  // In lower case, the longest first.
};

}  // namespace mitsuite
