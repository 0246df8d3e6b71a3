#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "host/account.h"
#include "host/descriptor.h"

// File operations. They throw Failure with the path and the system's reason.
namespace mitsuite {

namespace fs = std::filesystem;

[[noreturn]] void fail_with_errno(const std::string& attempt);

Descriptor open_file(const fs::path& path, int flags, unsigned mode = 0666);
void write_all(const Descriptor& file, std::string_view text, const fs::path& path);

// The trimmed content, or nothing if it cannot be read: for /proc, /sys and logs.
std::string read_if_present(const fs::path& path);
// Never follows a link at `path`.
void write_file(const fs::path& path, std::string_view text);
// Readers see the old content or the new, also after a power cut. Without a `mode`, the file keeps
// its mode, and its owner as far as we have the right.
void replace_file(const fs::path& path, std::string_view text, std::optional<unsigned> mode = {});
// What replace_file leaves in a folder if it is killed.
bool is_draft(const fs::path& path);
void sync_folder(const fs::path& folder);
void sync_filesystem(const fs::path& folder);

// For paths that a user gave: false also where the path is too long, or may not be looked at.
bool is_folder(const fs::path& path);
bool is_file(const fs::path& path);

// Sorted; empty if the folder cannot be read.
std::vector<fs::path> folder_entries(const fs::path& folder);
// Makes `to` a copy of `from` that belongs to `owner`, with the same times. Links are copied, not
// followed.
void copy_tree(const fs::path& from, const fs::path& to, const Account& owner);
// Does not follow links. False if something stayed.
bool remove_tree(const fs::path& path);
void give_to(const fs::path& path, const Account& owner);

// The first folder on the way to `path` that another account cannot pass through.
std::optional<fs::path> closed_folder(const fs::path& path, const Account& account);

// Of all the files within it.
std::uint64_t folder_bytes(const fs::path& folder);
std::uint64_t free_bytes(const fs::path& folder);

}  // namespace mitsuite
