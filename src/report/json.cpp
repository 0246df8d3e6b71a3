#include "report/answers.h"
#include "report/capacity_text.h"
#include "report/finding_text.h"
#include "report/json_fields.h"
#include "report/machine_headline.h"
#include "report/phrases.h"
#include "report/report.h"

namespace mitsuite {
namespace {

void write_pairing(JsonWriter& json, const Pairing& pairing) {
  json.field("machine", pairing.machine).field("configuration", pairing.configuration);
  json.field("baseline", pairing.baseline);
}

void write_headlines(JsonWriter& json, const Comparison& comparison) {
  std::vector<std::string> headlines;
  for (const auto* pairings : {&comparison.pairings, &comparison.empty_pairings}) {
    for (const Pairing& pairing : *pairings) headlines.push_back(headline(comparison, pairing));
  }
  json.field("headlines", headlines);
}

void write_limit(JsonWriter& json, const JobLimit* limit) {
  json.field_or_null("limited_by", limit == nullptr || !limit->limit ? "" : name_of(*limit->limit));
  if (limit == nullptr || !limit->busy) return;
  json.key("busy_cores").object([&] {
    json.field("server", limit->busy->server).field("load", limit->busy->load);
    if (!limit->busy->each_server.empty()) json.field("each_server", limit->busy->each_server);
  });
}

void write_rows(JsonWriter& json, const Comparison& comparison) {
  json.key("rows").array(comparison.pairings, [&](const Pairing& pairing) {
    for (const auto& row : pairing.rows) {
      json.object([&] {
        write_pairing(json, pairing);
        write_test(json, comparison.result->tests[row.test], comparison.test_names[row.test],
                   row.primary);
        json.field("score", row.score).field("baseline_score", row.baseline_score);
        write_estimate(json, row.estimate);
        json.field("emulated", pairing.emulated);
        const auto& layout = comparison.result->tests[row.test].layout;
        json.field_or_null("layout", layout ? name_of(*layout) : "");
        write_limit(json, limit_of(pairing.limits, row.test));
        if (row.activity.empty()) return;
        json.key("activity").object([&] {
          for (const auto& [name, rate] : row.activity) json.field(name, rate);
        });
      });
    }
  });
}

void write_switched(JsonWriter& json, const Pairing& pairing) {
  const auto write = [&](const Difference& difference) {
    json.field("name", difference.what)
        .field("baseline", difference.first)
        .field("text", difference.second);
  };
  json.objects("switched", pairing.switched, [&](const Difference& difference) {
    write(difference);
    json.field("cves", cves_of(difference.what));
  });
  json.objects("other_differences", pairing.other_differences, write);
}

void write_layout_check(JsonWriter& json, const std::optional<LayoutCheck>& check) {
  json.key("layout_check");
  if (!check) return json.null();
  json.object([&] {
    json.key("one_core").object([&] { write_estimate(json, check->one_core); });
    json.key("whole_machine").object([&] { write_estimate(json, check->whole_machine); });
    json.field("whole_machine_pays_more", check->whole_machine_pays_more());
  });
}

void write_summaries(JsonWriter& json, const Comparison& comparison) {
  // `part` is the pairing itself, or its microbenchmarks.
  const auto write = [&](const Pairing& pairing, const auto& part, WorkloadKind kind) {
    if (!part.summary) return;
    json.object([&] {
      write_pairing(json, pairing);
      json.field("kind", name_of(kind)).field("tests", part.summarized_tests);
      write_test_names(json, "missing_tests", comparison, part.missing_tests);
      write_estimate(json, *part.summary);
      json.field("emulated", pairing.emulated);
      write_switched(json, pairing);
      write_layout_check(json, kind == pairing.summary_kind ? pairing.layout_check : std::nullopt);
    });
  };
  json.key("summaries").array(comparison.pairings, [&](const Pairing& one) {
    write(one, one, one.summary_kind);
  });
  json.key("microbenchmark_summaries").array(comparison.pairings, [&](const Pairing& one) {
    write(one, one.microbenchmarks, WorkloadKind::microbenchmark);
  });
}

void write_host_share(JsonWriter& json, const std::optional<HostShare>& share) {
  if (!share) return json.nulls({"hosts_for_protections", "interval", "cost_percent"});
  json.field("hosts_for_protections", share->for_protections())
      .field("interval", share->interval());
  json.field("cost_percent", share->cost.cost_percent());
}

void write_capacity(JsonWriter& json, const Comparison& comparison) {
  json.key("capacity");
  if (!comparison.capacity) return json.null();
  const Capacity& capacity = *comparison.capacity;
  json.object([&] {
    json.field("hosts", capacity.total.value_or(HostShare()).hosts);
    write_host_share(json, capacity.total);
    json.objects("services", capacity.services, [&](const Capacity::Service& service) {
      json.field("name", service.name).field("hosts", service.share.hosts);
      write_host_share(json,
                       service.obstacle != nullptr ? std::nullopt : std::optional(service.share));
      write_test_names(json, "tests", comparison, service.tests);
      json.field_or_null("reason",
                         service.obstacle != nullptr ? std::string(service.obstacle->text) : "");
    });
  });
}

void write_test_figure(JsonWriter& json, const Comparison& comparison, const TestFigure& one) {
  const FleetFigure& figure = one.figure;
  write_test(json, comparison.result->tests[one.test], comparison.test_names[one.test],
             one.primary);
  json.field("configuration", figure.configuration).field("machines", figure.machines);
  json.field("relative", figure.estimate.relative)
      .field("cost_percent", figure.estimate.cost_percent());
  json.field("interval", figure.estimate.interval)
      .field("verdict", name_of(figure.estimate.verdict()));
  json.field("range", figure.range).field("worst_machine", figure.worst_machine);
  json.field("emulated", figure.emulated);
}

void write_by_test(JsonWriter& json, const Comparison& comparison) {
  json.objects("by_test", comparison.by_test,
               [&](const TestFigure& one) { write_test_figure(json, comparison, one); });
  json.key("by_group_and_test").array(comparison.group_tests, [&](const GroupTests& group) {
    for (const TestFigure& one : group.tests) {
      json.object([&] {
        json.field("group", group.name);
        write_test_figure(json, comparison, one);
      });
    }
  });
}

void write_attribution(JsonWriter& json, const Comparison& comparison,
                       const Attribution& attribution) {
  for (const auto& costs : attribution.tests) {
    const auto write = [&](const LoneSwitch& lone, const Estimate& estimate,
                           const std::vector<Difference>& changes) {
      json.object([&] {
        json.field("machine", attribution.machine).field("test", comparison.test_names[costs.test]);
        json.field("switch", lone.name).field_or_null("within", lone.within);
        write_estimate(json, estimate);
        json.field("share", costs.share_of(estimate))
            .field("cves", cves_of(changes))
            .field("emulated", attribution.emulated);
      });
    };
    for (std::size_t i = 0; i < costs.switches.size(); ++i) {
      if (costs.switches[i])
        write(attribution.switches[i].lone, *costs.switches[i], attribution.switches[i].changes);
    }
    if (costs.unexplained) write({"unexplained"}, *costs.unexplained, {});
  }
}

}  // namespace

std::string comparison_json(const Comparison& comparison) {
  return json_document([&](JsonWriter& json) {
    json.field("baseline", comparison.baseline);
    write_answers(json, comparison, comparison_answers(comparison));
    write_headlines(json, comparison);
    write_rows(json, comparison);
    write_summaries(json, comparison);
    write_capacity(json, comparison);
    write_by_test(json, comparison);
    json.objects("groups", comparison.groups, [&](const Group& group) {
      json.field("group_by", name_of(comparison.grouped_by.value_or(GroupKey::all)))
          .field("group", group.name);
      json.field("configuration", group.configuration)
          .field("machines", group.machines)
          .field("tests", group.tests);
      json.field("relative", group.relative)
          .field("cost_percent", Estimate{group.relative}.cost_percent());
      json.field("range", group.range);
      json.field("emulated", group.emulated);
    });
    json.key("attribution").array(comparison.attributions, [&](const Attribution& one) {
      write_attribution(json, comparison, one);
    });
    json.field("chance_verdicts", comparison.chance_verdicts);
    write_remarks(json, comparison);
  });
}

std::string scores_json(const Scores& scores) {
  return json_document([&](JsonWriter& json) {
    json.objects("rows", scores.rows, [&](const Score& row) {
      json.field("machine", row.visit->versioned_machine())
          .field("configuration", row.visit->configuration);
      write_test(json, *row.test, row.name, row.test->primary);
      json.field("score", row.value).field("trials", row.trials).field_or_null("error", row.error);
      json.field_or_null("text", row.text)
          .field("visits", row.samples.size())
          .field("emulated", row.visit->emulated);
      json.field("identifier",
                 row.visit->foreign ? row.visit->foreign->identifier : row.visit->label());
    });
    json.field("warnings", warning_sentences(scores));
  });
}

}  // namespace mitsuite
