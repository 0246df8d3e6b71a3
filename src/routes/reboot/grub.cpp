#include <fmt/format.h>

#include <algorithm>

#include "formats/text/file.h"
#include "host/identity.h"
#include "host/process.h"
#include "host/programs.h"
#include "model/errors.h"
#include "protection/command_line.h"
#include "routes/reboot/boot_disk.h"
#include "routes/reboot/loader.h"
#include "text/text.h"

namespace mitsuite {
namespace {

constexpr std::string_view grub_id_prefix = "mitsuite-";
constexpr std::string_view block_start =
    "\n### BEGIN mitsuite: one boot; removed when the campaign ends ###\n";
constexpr std::string_view block_end = "### END mitsuite ###\n";

std::string grub_id_of(const BootEntry& entry) {
  return std::string(grub_id_prefix) + id_for(entry.kernel + " " + entry.command_line);
}

// The entries are appended to grub.cfg and cut out again. At the end they shift no other entry,
// custom.cfg is not touched, and it works alike where the other entries come from BLS files.
class GrubLoader : public Loader {
 public:
  explicit GrubLoader(const HostPaths& paths)
      : paths_(paths),
        configuration_(grub_configuration(paths)),
        environment_(grub_environment(paths)) {}

  void check(const BootEntry& entry) const override {
    try {
      check_one_shot_works();
      check_script(configuration_with({entry}));
    } catch (const Failure& error) {
      throw InputError(fmt::format("{}. --loader kexec does not need GRUB.", error.what()));
    }
    if (const std::string next = next_entry(); !next.empty())
      throw InputError("GRUB already has a one-shot entry waiting: " + next);
  }

  void install(const std::vector<BootEntry>& entries) override {
    const std::string present = read_bytes(configuration_);
    const auto is_there = [&](const BootEntry& entry) {
      return contains(present, grub_id_of(entry));
    };
    if (std::ranges::all_of(entries, is_there)) return;
    const std::string text = configuration_with(entries);
    check_script(text);
    rewrite(text);
  }

  void arm(const BootEntry& entry) override {
    const std::string id = grub_id_of(entry);
    edit_environment("set", "next_entry=" + id);
    if (next_entry() != id || !contains(read_bytes(configuration_), id))
      throw Failure("GRUB did not keep the one-shot entry");
  }

  void disarm() override {
    if (next_entry().starts_with(grub_id_prefix)) edit_environment("unset", "next_entry");
  }

  void uninstall() override {
    if (configuration_.empty()) return;
    disarm();
    const std::string usual = without_block();
    if (usual == read_bytes(configuration_)) return;
    // GRUB leaves the variable empty once it has used it.
    if (next_entry().empty()) edit_environment("unset", "next_entry");
    rewrite(usual);
  }

 private:
  std::string run_tool(const std::string& name, std::vector<std::string> arguments) const {
    const std::string red_hat_name = paths_.tool("grub2-" + name);  // SUSE's too.
    arguments.insert(arguments.begin(),
                     find_program(red_hat_name) ? red_hat_name : paths_.tool("grub-" + name));
    return std::string(trim(run_helper({.argv = arguments}, 300s).out));
  }

  void check_one_shot_works() const {
    if (configuration_.empty()) throw Failure("this machine has no grub.cfg");
    if (!contains(read_bytes(configuration_), "next_entry"))
      throw Failure(configuration_.string() + " does not honour a one-shot entry");
    if (!fs::exists(environment_))
      throw Failure(environment_.string() + " is missing; `grub-editenv - create` makes it");
    const std::string layers = run_tool("probe", {"--target=abstraction", environment_});
    const std::string filesystem = run_tool("probe", {"--target=fs", environment_});
    if (layers.empty() && filesystem != "btrfs" && filesystem != "zfs") return;
    throw Failure(fmt::format(
        "GRUB's environment lies on {}, where GRUB cannot clear a one-shot entry, so the machine "
        "could stay unprotected",
        layers.empty() ? filesystem : replace_all(layers, "\n", " ")));
  }

  // The environment is plain text. Reading it needs no tool, so neither does a needless disarm.
  std::string next_entry() const {
    const std::string variables = read_if_present(environment_);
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

  std::string configuration_with(const std::vector<BootEntry>& entries) const {
    std::string text = without_block().append(block_start);
    for (const auto& entry : entries) text += menu_entry(entry);
    return text.append(block_end);
  }

  // A draft is checked, since a broken grub.cfg boots nothing at all.
  void check_script(const std::string& text) const {
    const fs::path draft = paths_.file("/run/mitsuite-grub.cfg");
    replace_file(draft, text, 0600);
    try {
      run_tool("script-check", {draft});
    } catch (const Failure& error) {
      fs::remove(draft);
      throw Failure(fmt::format("grub.cfg would not be valid with the entry: {}", error.what()));
    }
    fs::remove(draft);
  }

  void rewrite(const std::string& text) const {
    replace_file(configuration_, text);
    flush_for_boot_loader(configuration_.parent_path(), paths_);
  }

  void edit_environment(const std::string& action, const std::string& variable) const {
    run_tool("editenv", {environment_, action, variable});
    flush_for_boot_loader(environment_.parent_path(), paths_);
  }

  std::string quoted_grub_path(const std::string& file) const {
    return shell_quote(run_tool("mkrelpath", {file}));
  }

  // If an image cannot be loaded, GRUB would wait at its menu for ever; a reboot leads to the
  // default entry. The entry does without `true`, a module that a signed EFI GRUB may lack.
  std::string menu_entry(const BootEntry& entry) const {
    std::string text = fmt::format("menuentry 'mitsuite, one boot' --id {} --unrestricted {{\n",
                                   grub_id_of(entry));
    for (const auto& [target, prefix] :
         {std::pair("partmap", "part_"), {"abstraction", ""}, {"fs", ""}}) {
      const std::string modules =
          run_tool("probe", {fmt::format("--target={}", target), entry.kernel});
      for (const auto name : words(modules)) text += fmt::format("  insmod {}{}\n", prefix, name);
    }
    text += fmt::format("  search --no-floppy --fs-uuid --set=root {}\n",
                        run_tool("probe", {"--target=fs_uuid", entry.kernel}));

    std::string linux_command = "linux " + quoted_grub_path(entry.kernel);
    // GRUB puts the kernel's double quotes back around a word that has a space.
    for (const auto& token : command_line_tokens(entry.command_line))
      linux_command += " " + shell_quote(replace_all(token, "\"", ""));
    std::string initrd_command = "initrd";
    for (const auto& image : entry.initrds) initrd_command += " " + quoted_grub_path(image);
    const std::string boot_command =
        entry.initrds.empty() ? "boot" : fmt::format("if {}; then boot; fi", initrd_command);
    return text +
           fmt::format("  if {}; then\n    {}\n  fi\n  reboot\n}}\n", linux_command, boot_command);
  }

  HostPaths paths_;
  fs::path configuration_;
  fs::path environment_;
};

}  // namespace

fs::path grub_configuration(const HostPaths& paths) {
  const bool efi = is_folder(paths.file("/sys/firmware/efi"));
  for (const char* path : {efi ? "/etc/grub2-efi.cfg" : "/etc/grub2.cfg", "/boot/grub2/grub.cfg",
                           "/boot/grub/grub.cfg"}) {
    if (is_file(paths.file(path))) return fs::canonical(paths.file(path));
  }
  return {};
}

fs::path grub_environment(const HostPaths& paths) {
  const fs::path red_hat_place = paths.file("/boot/grub2/grubenv");
  return fs::weakly_canonical(is_file(red_hat_place) ? red_hat_place
                                                     : paths.file("/boot/grub/grubenv"));
}

std::unique_ptr<Loader> make_grub_loader(const HostPaths& paths) {
  return std::make_unique<GrubLoader>(paths);
}

}  // namespace mitsuite
