#include <fmt/core.h>

#include "host/process.h"
#include "host/programs.h"
#include "input/file.h"
#include "model/errors.h"
#include "model/text.h"
#include "protection/command_line.h"
#include "routes/reboot/loader.h"

namespace mitsuite {
namespace {

constexpr const char* grub_entry_id = "mitsuite-once";
constexpr std::string_view block_start =
    "\n### BEGIN mitsuite: one boot; removed when the campaign ends ###\n";
constexpr std::string_view block_end = "### END mitsuite ###\n";

// The entry is appended to grub.cfg and cut out again. At the end it shifts no other entry,
// custom.cfg is not touched, and it works alike where the other entries come from BLS files.
class GrubLoader : public Loader {
 public:
  void check(const BootEntry& entry) const override {
    if (configuration_.empty()) throw InputError("this machine has no grub.cfg");
    if (!contains(read_bytes(configuration_), "next_entry"))
      throw InputError(configuration_.string() + " does not honour a one-shot entry");
    if (!fs::exists(environment_))
      throw InputError(environment_.string() + " is missing; `grub-editenv - create` makes it");
    try {
      const std::string layers = tool("probe", {"--target=abstraction", environment_});
      const std::string filesystem = tool("probe", {"--target=fs", environment_});
      if (!layers.empty() || filesystem == "btrfs" || filesystem == "zfs") {
        throw InputError(
            fmt::format("GRUB's environment lies on {}, where GRUB cannot clear a one-shot entry; "
                        "the machine could stay "
                        "unprotected. --loader kexec does not need it.",
                        layers.empty() ? filesystem : output_tail(layers)));
      }
      if (const std::string next = next_entry(); !next.empty())
        throw InputError("GRUB already has a one-shot entry waiting: " + next);
      menu_entry(entry);
    } catch (const Failure& error) {
      throw InputError(std::string("cannot examine GRUB: ") + error.what());
    }
  }

  void arm(const BootEntry& entry) override {
    const std::string text =
        fmt::format("{}{}{}{}", without_block(), block_start, menu_entry(entry), block_end);
    rewrite(text);
    tool("script-check", {configuration_});
    tool("editenv", {environment_, "set", fmt::format("next_entry={}", grub_entry_id)});
    sync_filesystem(environment_.parent_path());
    if (next_entry() != grub_entry_id || read_bytes(configuration_) != text)
      throw Failure("GRUB did not keep the one-shot entry");
  }

  void disarm() override {
    if (configuration_.empty()) return;
    const std::string usual = without_block();
    const bool had_block = usual != read_bytes(configuration_);
    const std::string next = next_entry();
    if (next == grub_entry_id || (had_block && next.empty()))
      tool("editenv", {environment_, "unset", "next_entry"});
    if (had_block) rewrite(usual);
    sync_filesystem(environment_.parent_path());
  }

 private:
  // Red Hat and SUSE call them grub2-*.
  static std::string tool(const std::string& name, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(),
                     (find_program("grub2-" + name) ? "grub2-" : "grub-") + name);
    return std::string(trim(run_helper({arguments}, 300).out));
  }

  std::string next_entry() const {
    const std::string variables = tool("editenv", {environment_, "list"});
    for (const auto line : lines(variables)) {
      if (line.starts_with("next_entry=")) return std::string(after(line, "=").value_or(""));
    }
    return {};
  }

  std::string without_block() const {
    std::string text = read_bytes(configuration_);
    const auto start = text.find(block_start);
    const auto end = text.find(block_end, start);
    return end == std::string::npos ? text : text.erase(start, end + block_end.size() - start);
  }

  void rewrite(const std::string& text) const {
    const fs::perms permissions = fs::status(configuration_).permissions();
    replace_file(configuration_, text, 0600);
    std::error_code unsupported;  // On an EFI system partition.
    fs::permissions(configuration_, permissions, unsupported);
  }

  // If the kernel cannot be loaded, GRUB would wait at its menu for ever; a reboot leads to the
  // default entry.
  static std::string menu_entry(const BootEntry& entry) {
    std::string text =
        fmt::format("menuentry 'mitsuite, one boot' --id {} --unrestricted {{\n", grub_entry_id);
    for (const auto& [target, prefix] :
         {std::pair("partmap", "part_"), {"abstraction", ""}, {"fs", ""}}) {
      const std::string modules = tool("probe", {fmt::format("--target={}", target), entry.kernel});
      for (const auto name : words(modules)) text += fmt::format("  insmod {}{}\n", prefix, name);
    }
    text += fmt::format("  search --no-floppy --fs-uuid --set=root {}\n",
                        tool("probe", {"--target=fs_uuid", entry.kernel}));
    text += "  if linux " + shell_quote(tool("mkrelpath", {entry.kernel}));
    // GRUB puts the kernel's double quotes back around a word that has a space.
    for (const auto& token : command_line_tokens(entry.command_line))
      text += " " + shell_quote(replace_all(token, "\"", ""));
    const std::string initramfs =
        entry.initramfs.empty() ? "true"
                                : "initrd " + shell_quote(tool("mkrelpath", {entry.initramfs}));
    return text +
           fmt::format(
               "; then\n    if {}; then true; else reboot; fi\n  else\n    reboot\n  fi\n}}\n",
               initramfs);
  }

  fs::path configuration_ = grub_configuration();
  fs::path environment_ = fs::weakly_canonical(
      fs::exists("/boot/grub2/grubenv") ? "/boot/grub2/grubenv" : "/boot/grub/grubenv");
};

}  // namespace

fs::path grub_configuration() {
  std::error_code closed;
  const bool efi = fs::exists("/sys/firmware/efi", closed);
  for (const char* path : {efi ? "/etc/grub2-efi.cfg" : "/etc/grub2.cfg", "/boot/grub2/grub.cfg",
                           "/boot/grub/grub.cfg"}) {
    if (fs::exists(path, closed)) return fs::canonical(path);
  }
  return {};
}

std::unique_ptr<Loader> make_grub_loader() { return std::make_unique<GrubLoader>(); }

}  // namespace mitsuite
