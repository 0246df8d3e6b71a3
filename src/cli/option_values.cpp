#include "cli/option_values.h"

#include <fmt/format.h>

#include "text/text.h"

namespace mitsuite {

std::vector<std::string> values_of(const std::vector<Choice>& choices) {
  std::vector<std::string> values;
  values.reserve(choices.size());
  for (const auto& choice : choices)
    values.push_back(choice.value.empty() || choice.value.starts_with('-') ? choice.name
                                                                           : choice.value);
  return values;
}

std::string allowed_values(const Option& option) {
  if (option.range) {
    return fmt::format("{} to {}{}", option.range->min, option.range->max,
                       option.per_core > 0 ? ", or auto" : "");
  }
  if (option.is_file) return "a file";
  return option.menu.empty()
             ? "any text"
             : join(values_of(option.menu)) + (option.is_path ? ", or a folder" : "");
}

}  // namespace mitsuite
