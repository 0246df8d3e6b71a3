#pragma once

#include <cstdint>
#include <string>

namespace mitsuite {

// The right answer to one of profiles/analytics/*.sql, as CSV. It is worked out here from the
// formulas of tables.sql, so that DuckDB is not checked against itself.
std::string analytics_answer(const std::string& query, std::int64_t orders);

}  // namespace mitsuite
