#include "formats/phoronix/system.h"

#include <fmt/format.h>

#include "codec/json_codec.h"
#include "formats/guessed_fields.h"
#include "host/identity.h"
#include "protection/mitigations.h"
#include "text/names.h"
#include "text/text.h"

namespace mitsuite {
namespace {

std::string pairs_text(const std::vector<std::pair<const char*, std::string>>& pairs) {
  std::vector<std::string> parts;
  for (const auto& [key, value] : pairs) {
    if (!value.empty()) parts.push_back(fmt::format("{}: {}", key, replace_all(value, ",", "")));
  }
  return join(parts);
}

std::string with_aside(const std::string& text, const std::string& aside, const char* suffix = "") {
  return text.empty() || aside.empty() ? text : fmt::format("{} ({}{})", text, aside, suffix);
}

std::string pair_value(const std::string& text, std::string_view key) {
  const std::string tidy = tidy_name(text);  // Text from a web page has no-break spaces.
  for (const auto part : split(tidy, ", ")) {
    if (trim(before(part, ":")) == key) return std::string(after(part, ":").value_or(""));
  }
  return {};
}

// The 2018 form kept only what followed the first ": " of each line.
void add_nameless_item(TextMap& lines, const std::string& item) {
  const std::string text = lower(item);
  if (text == "kpti") {
    lines["meltdown"] = "Mitigation: PTI";
  } else if (contains(text, "pointer sanitization") || text.starts_with("osb") ||
             text.starts_with("load fences")) {
    lines["spectre_v1"] = (contains(text, "no swapgs") ? "Vulnerable: " : "Mitigation: ") + item;
  } else if (text.starts_with("disabled")) {
    lines["spectre_v2"] = "Vulnerable, IBPB: " + item;
  } else if (contains(text, "retpoline") || contains(text, "ibrs") || contains(text, "ibpb")) {
    lines["spectre_v2"] = (text.starts_with("minimal") ? "Vulnerable: " : "Mitigation: ") + item;
  } else if (text.starts_with("ssb") || text.starts_with("speculative store")) {
    lines["spec_store_bypass"] = "Mitigation: " + item;
  } else if (text.starts_with("pte inversion")) {
    lines["l1tf"] = "Mitigation: " + item;
  }
}

}  // namespace

std::string hardware_text(const Visit& visit) {
  const std::string processor =
      with_aside(visit.fact(fact::processor), visit.fact(fact::cores), " Cores");
  return pairs_text({{"Processor", processor},
                     {"Motherboard", visit.fact(fact::board)},
                     {"Memory", visit.fact(fact::memory)}});
}

std::string software_text(const Visit& visit) {
  const std::string layer =
      visit.fact(fact::virtualization) == "none" ? "" : visit.fact(fact::virtualization);
  return pairs_text({{"OS", visit.fact(fact::os)},
                     {"Kernel", with_aside(visit.state.kernel, visit.fact(fact::architecture))},
                     {"File-System", visit.fact(fact::filesystem)},
                     {"System Layer", visit.emulated ? "QEMU (emulated)" : layer}});
}

std::string security_text(const State& state) {
  std::vector<std::string> items;
  for (const auto& [file, line] : state.vulnerabilities) {
    items.push_back(
        file + ": " +
        replace_all(replace_all(line, "Mitigation: ", "Mitigation of "), " + ", " plus "));
  }
  return join(items, " + ");
}

TextMap parse_security_text(const std::string& text) {
  TextMap lines;
  std::string* previous = nullptr;
  for (const auto& item : split_list(tidy_name(text), " + ")) {
    const std::string name(before(item, ": "));
    if (name != item &&
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos) {
      previous = &(lines[name] =
                       replace_all(item.substr(name.size() + 2), "Mitigation of ", "Mitigation: "));
    } else if (previous != nullptr) {
      *previous += " + " + item;  // Client 8.8 did not yet rewrite a plus within a line.
    } else {
      add_nameless_item(lines, item);
    }
  }
  return lines;
}

std::string foreign_system_id(const ForeignSystem& system) {
  return id_for(
      join({system.identifier, system.hardware, system.software, system.user, system.timestamp,
            system.client_version, system.notes, system.json, system.cost},
           "\n"));
}

Visit visit_from_foreign(const ForeignSystem& system) {
  Visit visit;
  visit.id = foreign_system_id(system);
  visit.route = foreign_route;
  visit.naming = Naming::inferred;
  visit.started = system.timestamp;
  visit.foreign = system;

  const Json json = parse_json(system.json);
  const auto note = [&](const char* key) {
    return json.is_object() && json.contains(key) && json[key].is_string()
               ? json[key].get<std::string>()
               : "";
  };
  visit.state.vulnerabilities = parse_security_text(note("security"));
  const std::string kernel = pair_value(system.software, "Kernel");
  visit.state.kernel = before(kernel, " (");

  // "2 x Intel Xeon E5-2680 v2 @ 3.60GHz (20 Cores / 40 Threads)"; the clock follows the kernel's
  // driver.
  const std::string processor = pair_value(system.hardware, "Processor");
  const std::string layer = pair_value(system.software, "System Layer");
  visit.emulated = contains(layer, "emulated");
  visit.facts = {
      {fact::processor, std::string(before(before(processor, " @"), " ("))},
      {fact::vendor, guess_vendor(processor)},
      {fact::cores, std::string(before(after(processor, " (").value_or(""), " Core"))},
      {fact::board, std::string(before(pair_value(system.hardware, "Motherboard"), " ("))},
      {fact::memory, pair_value(system.hardware, "Memory")},
      {fact::os, pair_value(system.software, "OS")},
      {fact::architecture, std::string(before(after(kernel, "(").value_or(""), ")"))},
      {fact::filesystem, pair_value(system.software, "File-System")},
      {fact::virtualization, layer.empty() && !system.software.empty() ? "none" : layer},
      {fact::microcode, note("cpu-microcode")},
      {fact::governor, note("cpu-scaling-governor")},
      {std::string("compiler") + fact::version_suffix, pair_value(system.software, "Compiler")}};
  std::erase_if(visit.facts, [](const auto& entry) { return entry.second.empty(); });
  return visit;
}

std::string system_identifier(const Visit& visit) {
  if (visit.naming == Naming::inferred && visit.foreign) return visit.foreign->identifier;
  constexpr std::size_t longest = 128;
  std::string label = visit.label();
  return shorten(label, longest) == label ? label : shorten(label, longest - 16) + id_for(label);
}

}  // namespace mitsuite
