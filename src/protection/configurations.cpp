#include "protection/configurations.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "host/files.h"
#include "host/machine.h"
#include "model/errors.h"
#include "pooling/likeness.h"
#include "protection/attack_vectors.h"
#include "protection/command_line.h"
#include "protection/runtime_settings.h"
#include "protection/switches.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::vector<std::string> known_parameters() {
  std::vector<std::string> names = {"mitigations=", "nosmt", "kernel="};
  for (const auto& mitigation : mitigations()) {
    names.insert(names.end(), mitigation.parameters.begin(), mitigation.parameters.end());
  }
  return names;
}

void add_unless_conflicting(Configuration& configuration, std::string_view token) {
  for (const auto& earlier : configuration.parameters) {
    if (before(earlier, "=") == before(token, "=")) {
      throw InputError(
          fmt::format("--define {}: '{}' and '{}' conflict", configuration.name, earlier, token));
    }
  }
  configuration.parameters.emplace_back(token);
}

void add_parameter(Configuration& configuration, std::string_view token) {
  if (!is_protection_parameter(token)) {
    throw InputError(fmt::format("--define {}: '{}' is not a protection parameter.{}",
                                 configuration.name, token,
                                 suggest(before(token, "="), known_parameters())));
  }
  // Some parameters have no effect when quoted, and the token ends up in a boot loader's script.
  if (token.ends_with('=') ||
      token.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.,=") !=
          std::string_view::npos) {
    throw InputError(fmt::format("--define {}: '{}' needs a plain value, with no quotes",
                                 configuration.name, token));
  }
  if (token.starts_with("mitigations=") && !is_valid_mitigations_value(*after(token, "="))) {
    throw InputError(fmt::format(
        "--define {}: the kernel does not understand '{}'. mitigations= takes off, auto or "
        "auto,nosmt, and then any of: {}",
        configuration.name, token, join(opt_out_names(all_attack_vectors()))));
  }
  add_unless_conflicting(configuration, token);
}

// The kernel takes one `mitigations=`, with `nosmt` ahead of the opt-outs.
std::string joined_mitigations(const std::string& first, const std::string& second) {
  std::vector<std::string> parts = {"mitigations=auto"};
  if (asks_for_nosmt(first) || asks_for_nosmt(second)) parts.emplace_back("nosmt");
  std::ranges::copy(opt_out_names(opt_outs_in(first + " " + second)), std::back_inserter(parts));
  return join(parts, ",");
}

void join_into(Configuration& joined, const Configuration& part) {
  const auto refuse = [&](const std::string& first, const std::string& second) {
    throw InputError(
        fmt::format("'{}' cannot be joined: '{}' and '{}' conflict", joined.name, first, second));
  };
  if (!part.kernel.empty()) {
    if (!joined.kernel.empty() && joined.kernel != part.kernel) refuse(joined.kernel, part.kernel);
    joined.kernel = part.kernel;
  }
  const auto key_of = [](const std::string& token) { return before(token, "="); };
  for (const std::string& token : part.parameters) {
    const auto earlier = std::ranges::find(joined.parameters, key_of(token), key_of);
    if (earlier == joined.parameters.end()) {
      joined.parameters.push_back(token);
    } else if (*earlier != token) {
      const bool is_off = contains(*earlier + token, "=off");
      if (key_of(token) != "mitigations" || is_off) refuse(*earlier, token);
      *earlier = joined_mitigations(*earlier, token);
    }
  }
}

Configuration find_configuration(const std::string& name, const std::vector<Configuration>& known) {
  const auto found = std::ranges::find(known, name, &Configuration::name);
  if (found != known.end()) return *found;
  if (contains(name, "+")) {
    require_label_part(name, "configuration");
    Configuration joined{name};
    for (const auto part : split(name, "+"))
      join_into(joined, find_configuration(std::string(part), known));
    return joined;
  }
  std::vector<std::string> names(known.size());
  std::ranges::transform(known, names.begin(), &Configuration::name);
  throw InputError(
      fmt::format("there is no configuration '{}'.{} `mitsuite list configurations` shows this "
                  "machine's, and --define makes one of your own.",
                  name, suggest(name, names)));
}

}  // namespace

std::vector<Configuration> built_in_configurations(Reach reach, const std::string& machine) {
  if (reach == Reach::runtime) {
    return {{"default", {}},
            {"off", runtime_off_settings()},
            {"current", {}},
            {"ssbd", {"ssbd=on"}},
            {"stibp", {"stibp=on"}},
            {"nosmt", {"smt=off"}},
            {"l1d-flush-always", {"l1d_flush=always"}},
            {"l1d-flush-never", {"l1d_flush=never"}}};
  }
  return {{"default", {}},
          {"off", {"mitigations=off"}},
          {"nopti", {"nopti"}},
          {"nosmt", {"mitigations=auto,nosmt"}},
          {"smt-off", {"nosmt"}},
          {"l1tf-full", {"l1tf=full"}},
          {"ssbd", {machine == "aarch64" ? "ssbd=force-on" : "spec_store_bypass_disable=on"}},
          {"stibp", {"spectre_v2_user=on"}},
          {"no-guests", {"mitigations=auto,no_guest_host,no_guest_guest"}},
          {"trusted-users", {"mitigations=auto,no_user_kernel,no_user_user"}}};
}

Configuration define_configuration(const std::string& definition, Reach reach) {
  Configuration configuration{std::string(before(definition, "="))};
  const auto settings = words(after(definition, "=").value_or(""));
  if (settings.empty()) {
    throw InputError(fmt::format(
        "--define takes NAME=SETTINGS, as in 'lean=pti=off mds=off'; got '{}'", definition));
  }
  require_label_part(configuration.name, "configuration");
  if (configuration.name == "off" || configuration.name == "default" ||
      contains(configuration.name, ",")) {
    throw InputError(
        fmt::format("--define cannot use the name '{}'; choose another", configuration.name));
  }
  for (const auto token : settings) {
    if (reach == Reach::runtime) {
      add_unless_conflicting(configuration, runtime_token(token));
    } else if (!token.starts_with("kernel=")) {
      add_parameter(configuration, token);
    } else if (const std::filesystem::path image = token.substr(token.find('=') + 1);
               is_file(image)) {
      configuration.kernel = absolute(image);
    } else {
      throw InputError(fmt::format("--define {}: there is no kernel at '{}'", configuration.name,
                                   image.string()));
    }
  }
  return configuration;
}

std::vector<Configuration> choose_configurations(const std::vector<std::string>& names,
                                                 const std::vector<Configuration>& defined,
                                                 Reach reach) {
  std::vector<Configuration> known = defined;
  std::ranges::copy(built_in_configurations(reach), std::back_inserter(known));
  if (reach == Reach::boot)
    std::ranges::copy(single_switches(architecture()), std::back_inserter(known));
  std::vector<Configuration> chosen;
  for (const auto& name : names) {
    chosen.push_back(find_configuration(name, known));
    if (std::ranges::count(names, name) > 1)
      throw InputError(fmt::format("configuration '{}' is named twice", name));
  }
  return chosen;
}

std::vector<Configuration> with_further_kernels(const std::vector<Configuration>& configurations,
                                                const std::vector<std::string>& images) {
  std::vector<Configuration> all = configurations;
  for (const std::filesystem::path image : images) {
    if (!is_file(image))
      throw InputError(fmt::format("--also-kernel: there is no kernel at '{}'", image.string()));
    const std::string kernel_name = replace_all(image.filename(), "vmlinuz-", "");
    for (Configuration copy : configurations) {
      if (!copy.kernel.empty()) continue;  // --define has given it a kernel of its own.
      copy.name += kernel_mark + kernel_name;
      copy.kernel = absolute(image);
      require_label_part(copy.name, "configuration");
      if (std::ranges::count(all, copy.name, &Configuration::name) > 0)
        throw InputError(fmt::format("--also-kernel: two kernels are called '{}'", kernel_name));
      all.push_back(copy);
    }
  }
  return all;
}

std::vector<std::string> boot_parameters(const Configuration& configuration,
                                         const std::string& release, const std::string& machine) {
  std::vector<std::string> parameters = configuration.parameters;
  const AttackVectors opt_outs = opt_outs_in(join(parameters, " "));
  if (!opt_outs.empty() && !reads_opt_outs(release, machine)) {
    throw InputError(fmt::format(
        "'{}' needs Linux 6.17 or later on x86. Kernel {} on {} would ignore {}, and boot as "
        "'default'",
        configuration.name, release, machine, join(opt_out_names(opt_outs))));
  }
  if (std::ranges::count(parameters, "mitigations=off") > 0 &&
      ::strverscmp(release.c_str(), "5.2") < 0) {
    // mitigations=off stays, for the distributions that backported it.
    parameters.insert(parameters.end(),
                      {"nopti", "nospectre_v1", "nospectre_v2", "spectre_v2_user=off",
                       "spec_store_bypass_disable=off", "l1tf=off", "mds=off",
                       "tsx_async_abort=off", "noibrs", "noibpb"});
  }
  // On cores without E0PD, KASLR forces KPTI before mitigations= is looked at.
  const auto has = [&](const char* word) { return std::ranges::count(parameters, word) > 0; };
  const bool sets_kpti = contains(" " + join(parameters, " "), " kpti=");
  if (machine == "aarch64" && (has("mitigations=off") || has("nopti")) && !sets_kpti)
    parameters.emplace_back("kpti=0");
  return parameters;
}

}  // namespace mitsuite
