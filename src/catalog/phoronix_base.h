#pragma once

#include "catalog/profile.h"
#include "formats/text/xml.h"

// A Phoronix profile that <Extends> another.
namespace mitsuite {

// Gives the profile what it leaves open, and its base to install. As in Phoronix, options are not
// inherited.
void extend_phoronix_profile(Profile& profile, const Profile& base, const XmlNode& extends);

}  // namespace mitsuite
