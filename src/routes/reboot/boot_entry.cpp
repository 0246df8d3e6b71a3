#include "routes/reboot/boot_entry.h"

#include <fmt/format.h>

#include <algorithm>

#include "host/identity.h"
#include "model/errors.h"
#include "protection/command_line.h"
#include "protection/configurations.h"
#include "routes/guest/kernel.h"
#include "routes/reboot/loader.h"
#include "text/text.h"

namespace mitsuite {
namespace {

fs::path installed_kernel(const Configuration& configuration, const State& usual,
                          const HostPaths& paths) {
  const fs::path boot = fs::weakly_canonical(paths.file("/boot"));
  fs::path image = boot / ("vmlinuz-" + usual.kernel);
  if (!configuration.kernel.empty()) {
    image = fs::weakly_canonical(configuration.kernel);
  } else if (!is_file(image) && is_file(boot / ("vmlinux-" + usual.kernel))) {
    image = boot / ("vmlinux-" + usual.kernel);
  }
  if (!is_file(image) || image.parent_path() != boot || !contains(image.filename().string(), "-")) {
    throw InputError(fmt::format(
        "the reboot route needs an installed kernel, /boot/vmlinuz-RELEASE; {} is not one",
        image.string()));
  }
  return image;
}

// The file's name usually gives the release, but a copy can be called anything.
std::string release_in(const fs::path& image, const std::string& name_suffix) {
  try {
    return release_of_image(image);
  } catch (const InputError&) {
    return name_suffix;  // Only x86 images state it in their header.
  }
}

// grub.cfg, its environment and the Boot Loader Specification's entries, as one text.
std::string usual_boot_scripts(const HostPaths& paths) {
  std::string text = read_if_present(grub_environment(paths)) + "\n";
  text += read_if_present(grub_configuration(paths)) + "\n";
  for (const auto& entry : folder_entries(paths.file("/boot/loader/entries")))
    text += read_if_present(entry) + "\n";
  return text;
}

std::string without_quotes(std::string_view text) {
  return replace_all(replace_all(std::string(text), "\"", ""), "'", "");
}

// A GRUB variable such as tuned's $tuned_initrd gives way to its value.
std::string expand_grub_variable(const std::string& word, std::string_view scripts) {
  if (!word.starts_with('$')) return word;
  const std::string name = replace_all(replace_all(word.substr(1), "{", ""), "}", "");
  std::string value;
  for (const auto line : lines(scripts)) {
    const std::string_view assignment = trim(line);
    if (assignment.starts_with(name + "=") || assignment.starts_with("set " + name + "="))
      value = without_quotes(after(assignment, "=").value_or(""));
  }
  return value;
}

// The file names on the initrd lines of the machine's own entry that loads `initramfs`. Microcode
// and tuned's settings may come as further images there.
std::vector<std::string> initrd_names(const std::string& initramfs, std::string_view scripts) {
  std::vector<std::string> names;
  const auto found = [&] { return std::ranges::count(names, initramfs) > 0; };
  for (const auto line : lines(scripts)) {
    const auto fields = split_list(replace_all(without_quotes(line), "\t", " "), " ");
    const bool is_initrd_line = !fields.empty() && fields.front().starts_with("initrd");
    if (!is_initrd_line && found()) break;
    if (!is_initrd_line) names.clear();
    for (std::size_t i = 1; is_initrd_line && i < fields.size(); ++i) {
      for (const auto& path : split_list(expand_grub_variable(fields[i], scripts), " "))
        names.push_back(fs::path(path).filename());
    }
  }
  return found() ? names : std::vector{initramfs};
}

std::vector<std::string> initrds_for(const fs::path& boot, const std::string& name_suffix,
                                     const HostPaths& paths) {
  const std::vector<std::string> usual_names = {
      "initrd.img-" + name_suffix, "initramfs-" + name_suffix + ".img", "initrd-" + name_suffix};
  const auto initramfs = std::ranges::find_if(
      usual_names, [&](const std::string& name) { return is_file(boot / name); });
  if (initramfs == usual_names.end()) return {};
  std::vector<std::string> images;
  for (const auto& name : initrd_names(*initramfs, usual_boot_scripts(paths))) {
    if (!is_file(boot / name)) {
      throw InputError(fmt::format(
          "the machine's own entry for this kernel loads the initrd {}, which is not in /boot",
          name));
    }
    images.push_back(boot / name);
  }
  return images;
}

// A kernel can be built with a command line that no boot entry can take away.
void check_built_in_command_line(const Configuration& configuration, const fs::path& config_file) {
  const std::string config = "\n" + read_if_present(config_file) + "\n";
  const auto is_set = [&](const char* option) {
    return contains(config, fmt::format("\nCONFIG_{}=y\n", option));
  };
  if (is_set("CMDLINE_OVERRIDE") || is_set("CMDLINE_FORCE")) {
    throw InputError(fmt::format("the kernel for '{}' ignores a boot entry's command line; see {}",
                                 configuration.name, config_file.string()));
  }
  if (!is_set("CMDLINE_BOOL") && !is_set("CMDLINE_EXTEND")) return;
  const std::string built_in =
      without_quotes(before(after(config, "\nCONFIG_CMDLINE=").value_or(""), "\n"));
  for (const auto& token : command_line_tokens(built_in)) {
    const bool wanted = std::ranges::count(configuration.parameters, token) > 0;
    if (!is_protection_parameter(token) || wanted || token.ends_with("=auto")) continue;
    throw InputError(fmt::format(
        "the kernel for '{0}' has {1} built in (CONFIG_CMDLINE), which no boot entry can remove; "
        "use --define to make configurations that include {1}",
        configuration.name, token));
  }
}

std::string command_line_for(const Configuration& configuration, const State& usual,
                             const std::string& release) {
  auto tokens = command_line_tokens(usual.command_line.value_or(""));
  std::erase_if(tokens, [](const std::string& token) {
    return is_added_by_boot_loader(token) || token.starts_with("panic=");
  });
  auto added = boot_parameters(configuration, release);
  added.emplace_back("panic=10");  // A kernel that panics gives way to the usual entry.
  std::string command_line = with_protection_parameters(join(tokens, " "), added);
  // x86 and arm64 cut at 2048 bytes, and the token and the loader's BOOT_IMAGE= come on top.
  constexpr std::size_t longest = 1900;
  if (command_line.size() > longest) {
    throw InputError(fmt::format("the kernel would cut off the command line for '{}' ({} bytes)",
                                 configuration.name, command_line.size()));
  }
  return command_line;
}

}  // namespace

BootEntry resolve_boot_entry(const Configuration& configuration, const State& usual,
                             const HostPaths& paths) {
  const fs::path image = installed_kernel(configuration, usual, paths);
  const fs::path boot = image.parent_path();
  const std::string name_suffix(after(image.filename().string(), "-").value_or(""));
  const std::string release = release_in(image, name_suffix);
  check_built_in_command_line(configuration, boot / ("config-" + name_suffix));
  return {.release = release,
          .kernel = image,
          .initrds = initrds_for(boot, name_suffix, paths),
          .command_line = command_line_for(configuration, usual, release)};
}

bool is_added_by_boot_loader(const std::string& token) {
  return token.starts_with("BOOT_IMAGE=") || token.starts_with("initrd=");
}

std::string boot_token_for(const std::string& configuration) { return id_for(configuration); }

// The token goes first, so that no boot can have the weakening parameters without it.
BootEntry with_boot_token(BootEntry entry, const std::string& token) {
  entry.command_line = fmt::format("{}{} {}", boot_token_prefix, token, entry.command_line);
  return entry;
}

std::string boot_token(const State& state) {
  const std::string command_line = state.command_line.value_or("");
  return std::string(before(after(command_line, boot_token_prefix).value_or(""), " "));
}

std::vector<std::string> protection_parameters_of(const State& state) {
  auto tokens = command_line_tokens(state.command_line.value_or(""));
  std::erase_if(tokens, [](const std::string& token) { return !is_protection_parameter(token); });
  return tokens;
}

}  // namespace mitsuite
