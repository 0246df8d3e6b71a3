#include "host/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "host/identity.h"
#include "model/errors.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* draft_extension = ".draft";

// Only root can give a file away, and FAT has neither owners nor modes, so failures are no errors.
void copy_owner_and_mode(const struct stat& model, const Descriptor& file) {
  constexpr auto same_user = static_cast<uid_t>(-1);
  for (const uid_t user : {model.st_uid, same_user}) {
    if (::fchown(file.get(), user, model.st_gid) == 0) break;
  }
  ::fchmod(file.get(), model.st_mode & ALLPERMS);
}

// A workload may leave folders that even their owner cannot empty.
void unlock_folders(const fs::path& path) {
  std::error_code ignored;
  if (!fs::is_directory(fs::symlink_status(path, ignored))) return;
  fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, ignored);
  for (const auto& entry : folder_entries(path)) unlock_folders(entry);
}

}  // namespace

void fail_with_errno(const std::string& attempt) {
  throw Failure(fmt::format("cannot {}: {}", attempt, std::strerror(errno)));
}

Descriptor open_file(const fs::path& path, int flags, unsigned mode) {
  Descriptor file(::open(path.c_str(), flags | O_CLOEXEC, mode));
  if (!file) fail_with_errno("open " + path.string());
  return file;
}

void write_all(const Descriptor& file, std::string_view text, const fs::path& path) {
  while (!text.empty()) {
    const ssize_t written = ::write(file.get(), text.data(), text.size());
    if (written < 0 && errno != EINTR) fail_with_errno("write " + path.string());
    if (written > 0) text.remove_prefix(written);
  }
}

std::string read_if_present(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::string text;
  std::array<char, 16384> buffer{};
  ssize_t count = 0;
  while (file && (count = ::read(file.get(), buffer.data(), buffer.size())) > 0)
    text.append(buffer.data(), count);
  return std::string(trim(text));
}

void write_file(const fs::path& path, std::string_view text) {
  write_all(open_file(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW), text, path);
}

void replace_file(const fs::path& path, std::string_view text, std::optional<unsigned> mode) {
  struct stat old{};
  const bool inherits = !mode && ::lstat(path.c_str(), &old) == 0 && S_ISREG(old.st_mode);
  const fs::path draft = path.parent_path() / ("." + random_hex(8) + draft_extension);
  const Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                               inherits ? 0600 : mode.value_or(0666)));
  if (!file) fail_with_errno("write " + path.string());
  try {
    if (inherits) copy_owner_and_mode(old, file);
    write_all(file, text, path);
    if (::fsync(file.get()) != 0 || ::rename(draft.c_str(), path.c_str()) != 0) {
      fail_with_errno("write " + path.string());
    }
  } catch (const Failure&) {
    ::unlink(draft.c_str());
    throw;
  }
  sync_folder(fs::absolute(path).parent_path());
}

bool is_draft(const fs::path& path) {
  return path.filename().string().starts_with('.') && path.extension() == draft_extension;
}

void sync_folder(const fs::path& folder) {
  ::fsync(open_file(folder, O_RDONLY | O_DIRECTORY).get());
}

void sync_filesystem(const fs::path& folder) {
  ::syncfs(open_file(folder, O_RDONLY | O_DIRECTORY).get());
}

bool is_folder(const fs::path& path) {
  std::error_code unknown;
  return fs::is_directory(path, unknown);
}

bool is_file(const fs::path& path) {
  std::error_code unknown;
  return fs::is_regular_file(path, unknown);
}

std::vector<fs::path> folder_entries(const fs::path& folder) {
  std::vector<fs::path> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    entries.push_back(entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

void copy_tree(const fs::path& from, const fs::path& to, const Account& owner) {
  const fs::file_status status = fs::symlink_status(from);
  if (fs::is_symlink(status)) {
    fs::copy_symlink(from, to);
  } else if (fs::is_directory(status)) {
    fs::create_directory(to);
    for (const auto& entry : folder_entries(from)) copy_tree(entry, to / entry.filename(), owner);
    fs::permissions(to, status.permissions() | fs::perms::owner_all);
  } else if (fs::is_regular_file(status)) {
    fs::copy_file(from, to);
    fs::last_write_time(to, fs::last_write_time(from));
  } else {
    return;
  }
  // Last, so that the owner cannot swap in a link while root still writes below.
  give_to(to, owner);
}

bool remove_tree(const fs::path& path) {
  std::error_code error;
  fs::remove_all(path, error);
  if (error && ::geteuid() != 0) {
    unlock_folders(path);
    fs::remove_all(path, error);
  }
  return !error;
}

void give_to(const fs::path& path, const Account& owner) {
  if (owner.uid != ::geteuid() && ::lchown(path.c_str(), owner.uid, owner.gid) != 0) {
    fail_with_errno("change the owner of " + path.string());
  }
}

std::optional<fs::path> closed_folder(const fs::path& path, const Account& account) {
  fs::path walked;
  std::error_code ignored;
  for (const auto& part : fs::canonical(path, ignored)) {
    walked /= part;
    struct stat status{};
    if (account.uid == ::geteuid() || ::stat(walked.c_str(), &status) != 0) break;
    const bool open = (status.st_mode & S_IXOTH) != 0 || status.st_uid == account.uid ||
                      (status.st_gid == account.gid && (status.st_mode & S_IXGRP) != 0);
    if (!open) return walked;
  }
  return std::nullopt;
}

std::uint64_t folder_bytes(const fs::path& folder) {
  std::uint64_t bytes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (!entry.is_symlink() && entry.is_regular_file()) bytes += entry.file_size();
  }
  return bytes;
}

std::uint64_t free_bytes(const fs::path& folder) { return fs::space(folder).available; }

}  // namespace mitsuite
