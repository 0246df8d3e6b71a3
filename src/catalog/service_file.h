#pragma once

#include "catalog/profile.h"

// A user's own service, described in TOML. docs/reference/services.md lists the keys.
namespace mitsuite {

bool is_service_file(const std::filesystem::path& path);

// As a profile whose one option is "seconds". Throws InputError with file, line and cause.
Profile read_service_file(const std::filesystem::path& file, const std::string& encoding = {});

Job make_service_job(const Profile& profile, const Choice& seconds);

}  // namespace mitsuite
