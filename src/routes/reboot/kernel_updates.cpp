#include "routes/reboot/kernel_updates.h"

#include <set>

#include "protection/command_line.h"
#include "routes/reboot/boot_entry.h"
#include "routes/reboot/loader.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr const char* command_line_file = "/etc/kernel/cmdline";
// The file is a link to this one, which shows that it is ours even if the campaign's record is
// lost.
constexpr const char* supplied_name = "cmdline-during-mitsuite-campaign";

}  // namespace

void supply_kernel_command_line(const State& usual, const HostPaths& paths) {
  const fs::path link = paths.file(command_line_file);
  if (fs::exists(fs::symlink_status(link)) || is_file(paths.file("/usr/lib/kernel/cmdline")))
    return;
  auto tokens = command_line_tokens(usual.command_line.value_or(""));
  std::erase_if(tokens, is_added_by_boot_loader);
  fs::create_directories(link.parent_path());
  replace_file(link.parent_path() / supplied_name, join(tokens, " ") + "\n", 0644);
  fs::create_symlink(supplied_name, link);
  sync_folder(link.parent_path());
}

void withdraw_kernel_command_line(const HostPaths& paths) {
  const fs::path link = paths.file(command_line_file);
  std::error_code no_link;
  if (fs::read_symlink(link, no_link) == supplied_name) fs::remove(link);
  fs::remove(link.parent_path() / supplied_name);
}

std::vector<std::string> files_with_campaign_command_line(const HostPaths& paths) {
  std::set<fs::path> candidates = {grub_configuration(paths), grub_environment(paths),
                                   paths.file(command_line_file), paths.file("/etc/default/grub")};
  for (const char* partition : {"/boot", "/efi", "/boot/efi"}) {
    // A unified kernel image holds its command line as plain text.
    for (const char* folder : {"loader/entries", "EFI/Linux"}) {
      const auto entries = folder_entries(paths.file(partition) / folder);
      candidates.insert(entries.begin(), entries.end());
    }
  }
  std::vector<std::string> found;
  for (const auto& file : candidates) {
    if (contains(read_if_present(file), boot_token_prefix)) found.push_back(file);
  }
  return found;
}

}  // namespace mitsuite
