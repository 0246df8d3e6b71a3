#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "host/process.h"
#include "model/errors.h"
#include "routes/reboot/boot_disk.h"
#include "routes/reboot/loader.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// Without a stated default, systemd-boot takes the name that sorts last; this one sorts ahead of
// digits and small letters.
constexpr const char* one_shot_name = "A-mitsuite-once.conf";

// A variable that systemd-boot shares with the system; empty if it is not set.
std::string loader_variable(const HostPaths& paths, const std::string& name) {
  // Four bytes of attributes, then UTF-16.
  const std::string raw = read_if_present(
      paths.file("/sys/firmware/efi/efivars/" + name + "-4a67b082-0a4c-41cf-b6c7-440b29bb8c4f"));
  std::string text;
  for (std::size_t i = 4; i < raw.size() && raw[i] != '\0'; i += 2) text += raw[i];
  return text;
}

class SystemdBootLoader : public Loader {
 public:
  explicit SystemdBootLoader(HostPaths paths) : paths_(std::move(paths)) {}

  void check(const BootEntry& entry) const override {
    if (!booted_by_systemd_boot(paths_))
      throw InputError("this machine did not boot through systemd-boot");
    if (const std::string next = one_shot_entry(); !next.empty()) {
      throw InputError("systemd-boot already has a one-shot entry waiting: " + next);
    }
    try {
      model_for(entry);
    } catch (const Failure& error) {
      throw InputError(error.what());
    }
  }

  void arm(const BootEntry& entry) override {
    const fs::path model = model_for(entry);
    const std::string original = read_if_present(model);
    std::string text = "title mitsuite, one boot\n";
    for (const auto line : lines(original)) {
      const std::string_view key = words(line).empty() ? "" : words(line).front();
      if (key == "linux" || key == "initrd" || key.starts_with("devicetree"))
        text.append(line).append("\n");
    }
    const std::string usual = default_id();
    replace_file(model.parent_path() / one_shot_name,
                 text + "options " + entry.command_line + "\n");
    flush_for_boot_loader(model.parent_path(), paths_);
    if (default_id() != usual)
      throw Failure(
          "the one-shot entry would become systemd-boot's default; set one with `bootctl "
          "set-default`");
    bootctl({"set-oneshot", one_shot_name});
    if (one_shot_entry() != one_shot_name)
      throw Failure("the firmware did not keep the one-shot entry");
  }

  void disarm() override {
    if (!booted_by_systemd_boot(paths_)) return;
    if (one_shot_entry() == one_shot_name) bootctl({"set-oneshot", ""});
    for (const auto& path : entry_files()) {
      if (path.filename() != one_shot_name) continue;
      fs::remove(path);
      flush_for_boot_loader(path.parent_path(), paths_);
    }
  }

 private:
  std::string bootctl(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), paths_.tool("bootctl"));
    return run_helper({.argv = arguments}, 120s).out;
  }

  std::string one_shot_entry() const { return loader_variable(paths_, "LoaderEntryOneShot"); }

  // From the folders themselves, since bootctl's JSON is missing in some versions and has two
  // shapes in the others.
  std::set<fs::path> entry_files() const {
    std::set<fs::path> files;
    for (const char* partition : {"--print-esp-path", "--print-boot-path"}) {
      const fs::path root = trim(bootctl({partition}));
      for (const auto& file : folder_entries(root / "loader/entries")) {
        if (file.extension() == ".conf") files.insert(file);
      }
    }
    return files;
  }

  static bool boots_release(const fs::path& entry_file, const std::string& release) {
    const std::string text = read_if_present(entry_file);
    return std::ranges::any_of(lines(text), [&](std::string_view line) {
      const auto fields = words(line);
      return fields.size() == 2 && ((fields[0] == "version" && fields[1] == release) ||
                                    (fields[0] == "linux" && fields[1].ends_with("-" + release)));
    });
  }

  std::string default_id() const {
    const std::string listing = bootctl({"list", "--no-pager"});
    return std::string(
        before(after(after(listing, "(default)").value_or(""), " id:").value_or(""), "\n"));
  }

  // The machine's own entry for that kernel, which knows where on the partition its files lie.
  fs::path model_for(const BootEntry& wanted) const {
    for (const auto& path : entry_files()) {
      if (path.filename() != one_shot_name && boots_release(path, wanted.release)) return path;
    }
    throw Failure(
        fmt::format("systemd-boot has no entry file for kernel {}; a unified kernel image cannot "
                    "be given another command line, but --loader kexec may do",
                    wanted.release));
  }

  HostPaths paths_;
};

}  // namespace

// GRUB 2.12 sets LoaderInfo too, to its own name.
bool booted_by_systemd_boot(const HostPaths& paths) {
  return loader_variable(paths, "LoaderInfo").starts_with("systemd-boot");
}

std::unique_ptr<Loader> make_systemd_boot_loader(const HostPaths& paths) {
  return std::make_unique<SystemdBootLoader>(paths);
}

}  // namespace mitsuite
