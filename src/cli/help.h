#pragma once

#include <CLI/CLI.hpp>
#include <memory>

namespace mitsuite {

// Lays --help out for 80 columns.
std::shared_ptr<CLI::Formatter> make_help_formatter();

}  // namespace mitsuite
