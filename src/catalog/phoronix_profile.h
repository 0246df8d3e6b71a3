#pragma once

#include "catalog/profile.h"
#include "formats/text/xml.h"

// Profiles written for the Phoronix Test Suite itself.
namespace mitsuite {

// Reads the rest of the definition, results-definition.xml and downloads.xml. An element that we
// cannot honour is refused by name; one that merely has no effect here goes into profile.notes.
void read_phoronix_profile(Profile& profile, const XmlNode& definition);

// After the bases, for the profile that is to run.
void complete_phoronix_profile(Profile& profile, const XmlNode& definition);

// The menu that Phoronix makes for an option of this id, if we can make it too.
std::vector<Choice> automatic_menu(const std::string& id);

// From one choice for each option, or from the arguments and the description that a suite spells
// out.
Job make_phoronix_job(const Profile& profile, const std::vector<Choice>& picks,
                      const std::optional<std::pair<std::string, std::string>>& literal);

}  // namespace mitsuite
