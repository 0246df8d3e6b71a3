#include "report/limit_text.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "report/phrases.h"

namespace mitsuite {
namespace {

const char* limit_clause(Limit limit) {
  if (limit == Limit::server) return "The server was the limit";
  return limit == Limit::load ? "The load generator was the limit" : "The load held a fixed rate";
}

const char* figure_clause(CostFigure figure, Limit limit) {
  switch (figure) {
    case CostFigure::own_score:
      return ", so throughput gives the cost";
    case CostFigure::server_cpu:
      return ", so the server's CPU per request gives the cost";
    case CostFigure::unequal_processors:
      return ". The sides differ in processors, so only a load that fills the server can give "
             "its cost";
    case CostFigure::polling_server:
      return ", and the server kept a whole core busy on both sides, so only latency shows a cost";
    case CostFigure::no_request_count:
      break;
  }
  return limit == Limit::load ? ", so the cost may be its own. A parser would give the server's"
                              : ". A parser would give the server's cost";
}

}  // namespace

std::vector<std::string> limit_sentences(const Comparison& comparison,
                                         const std::vector<const Pairing*>& pairings) {
  std::map<std::pair<CostFigure, Limit>, std::set<std::size_t>> tests_by_case;
  for (const Pairing* pairing : pairings) {
    for (const JobLimit& one : pairing->limits)
      tests_by_case[{one.figure, one.limit}].insert(one.job.main_test);
  }
  std::vector<std::string> sentences;
  for (const auto& [key, tests] : tests_by_case) {
    const auto [figure, limit] = key;
    sentences.push_back(fmt::format("{} for {}{}.", limit_clause(limit),
                                    test_list_text(comparison, {tests.begin(), tests.end()}),
                                    figure_clause(figure, limit)));
  }
  return sentences;
}

}  // namespace mitsuite
