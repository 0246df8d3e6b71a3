#include "report/limit_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "report/phrases.h"
#include "text/text.h"

namespace mitsuite {
namespace {

// A sentence about a job, with {} for its name; empty if there is nothing to say.
using JobSentence = std::function<std::string(const Pairing&, const JobLimit&)>;

// Each sentence once, with all the jobs that it holds for.
std::vector<std::string> sentences_on_jobs(const Comparison& comparison,
                                           const std::vector<const Pairing*>& pairings,
                                           const JobSentence& sentence_for) {
  std::map<std::string, std::set<std::size_t>> tests_by_sentence;
  for (const Pairing* pairing : pairings) {
    for (const JobLimit& one : pairing->limits) {
      if (one.is_counted) tests_by_sentence[sentence_for(*pairing, one)].insert(one.job.main_test);
    }
  }
  tests_by_sentence.erase("");
  std::vector<std::string> sentences;
  sentences.reserve(tests_by_sentence.size());
  for (const auto& [sentence, tests] : tests_by_sentence)
    sentences.push_back(fmt::format(fmt::runtime(sentence),
                                    test_list_text(comparison, {tests.begin(), tests.end()})));
  return sentences;
}

const char* limit_clause(const Test& test, std::optional<Limit> limit) {
  if (!limit) return "Neither the server nor the load generator was at its limit for {}";
  if (limit == Limit::server) return "The server was the limit for {}";
  if (limit == Limit::rate) return "The load held a fixed rate for {}";
  return test.layout == Layout::one_core ? "The server and its load shared one core for {}"
                                         : "The load generator was the limit for {}";
}

const char* figure_clause(const JobLimit& one) {
  if (one.doubt == CostDoubt::unequal_processors)
    return ". The sides differ in processors, so only a load that fills the server can give its "
           "cost.";
  if (one.doubt || one.figures_disagree) return ".";
  if (one.cost.other.empty())
    return one.is_by_server_cpu() ? ", so the server's CPU per request gives the cost."
                                  : ", so its own score gives the cost.";
  return one.is_by_server_cpu() ? ". The server's CPU per request gives the cost, and the interval "
                                  "allows for the score too."
                                : ". The score gives the cost, and the interval allows for the "
                                  "server's CPU per request too.";
}

std::string figure_sentence(const Pairing& /*pairing*/, const JobLimit& one) {
  if (one.doubt == CostDoubt::needs_whole_machine)
    return "The sides differ in processors, and one core cannot show what that costs {}. Measure "
           "both sides with --layout whole-machine.";
  if (one.doubt == CostDoubt::no_request_count) {
    return "The server's CPU per request is unknown for {}, and the score may not show what the "
           "server pays. "
           "To count the requests, give the load a parser, or `requests` in its service file.";
  }
  if (one.doubt == CostDoubt::no_latency)
    return "The output of {} has no latency, so it does not show that the rate is the server's. "
           "Save the tool's whole output.";
  if (one.doubt == CostDoubt::unlike_loads)
    return "The rate of {} changed by more than its latency explains. Check that both sides had "
           "the same connections and pacing.";
  if (one.is_by_latency && (!one.busy || one.cost.other.empty()))
    return "The load of {} did not keep its connections waiting, so the latency gives the cost.";
  if (!one.figures_disagree || !one.busy) return {};
  return one.is_by_server_cpu() ? "For {}, the server's CPU per request clearly rose by more than "
                                  "the score shows, so that gives the cost."
                                : "For {}, the score is clearly worse than the server's CPU per "
                                  "request shows, so the score gives the cost. "
                                  "The server may be waiting longer, as for a lock or a disk.";
}

std::string cost_with_interval(const Estimate& cost) {
  if (!cost.replicated() || !cost.interval) return rough_cost_text(cost);
  return fmt::format("{} ({} to {})", plain_cost_text(cost.relative),
                     plain_cost_text(cost.interval->high), plain_cost_text(cost.interval->low));
}

}  // namespace

std::vector<std::string> limit_sentences(const Comparison& comparison,
                                         const std::vector<const Pairing*>& pairings) {
  return sentences_on_jobs(
      comparison, pairings, [&](const Pairing& /*pairing*/, const JobLimit& one) {
        if (!one.busy) return std::string();
        return std::string(limit_clause(comparison.result->tests[one.job.main_test], one.limit)) +
               figure_clause(one);
      });
}

std::vector<std::string> figure_sentences(const Comparison& comparison,
                                          const std::vector<const Pairing*>& pairings) {
  return sentences_on_jobs(comparison, pairings, figure_sentence);
}

std::string layout_check_text(const Overview& overview,
                              const std::vector<const Pairing*>& pairings) {
  if (!overview.layout_check) return {};
  std::vector<std::string> paying_more;
  for (const Pairing* pairing : pairings) {
    if (pairing->layout_check && pairing->layout_check->whole_machine_pays_more())
      paying_more.push_back(pairing->machine);
  }
  std::string outcome = "That is not clearly more.";
  if (!paying_more.empty()) {
    outcome = fmt::format("The whole machine clearly pays more{}, so it gives the cost.",
                          pairings.size() == 1 ? "" : " on " + short_list_text(paying_more));
  }
  return fmt::format("The servers pay {} on one core, and {} on the whole machine. {}",
                     plain_cost_text(overview.layout_check->one_core.relative),
                     cost_with_interval(overview.layout_check->whole_machine), outcome);
}

std::string one_core_advice(const Comparison& comparison,
                            const std::vector<const Pairing*>& pairings) {
  const auto advice =
      sentences_on_jobs(comparison, pairings, [&](const Pairing& pairing, const JobLimit& one) {
        if (!one.could_share_one_core ||
            !comparison.result->tests[one.job.main_test].is_users_own())
          return "";
        const Estimate& cost = pairing.row_of(one.cost.leading.front())->estimate;
        const bool is_noisy = cost.replicated() && (cost.verdict() == Verdict::inconclusive ||
                                                    cost.margin() > 2 * least_notable_change);
        return is_noisy ? "--layout one-core may give {} a much narrower interval, since most "
                          "noise comes from work that crosses between cores."
                        : "";
      });
  return advice.empty() ? "" : advice.front();
}

}  // namespace mitsuite
