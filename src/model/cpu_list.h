#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace mitsuite {

// Processors by the kernel's numbers, sorted and each once.
using CpuList = std::vector<int>;

// "0-3,8", as taskset and lscpu write it. Nothing if the text is no such list.
std::optional<CpuList> parse_cpu_list(std::string_view text);
std::string cpu_list_text(const CpuList& cpus);

}  // namespace mitsuite
