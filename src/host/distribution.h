#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What the packages are called on this machine's distribution.
namespace mitsuite {

// Ubuntu counts as debian, and RHEL's rebuilds as rhel.
enum class Family : std::uint8_t { debian, fedora, rhel, other };

// From the text of /etc/os-release.
Family family_of(std::string_view os_release);
Family this_family();

// The packages that hold what Debian has in this one; none if the family has no such package, or we
// do not know its name.
std::vector<std::string> packages_for(const std::string& debian_package, Family family);

// The commands that install these of Debian's packages, or their like. Where none can be given, a
// shell comment says so.
std::vector<std::string> install_advice(const std::vector<std::string>& debian_packages,
                                        Family family);

}  // namespace mitsuite
