#include "campaign/schedule.h"

#include <set>

#include "campaign/round_order.h"
#include "tests/support/testing.h"

namespace mitsuite {
namespace {

TEST(RoundOrder, SeedZeroKeepsTheGivenOrderAndAlternates) {
  for (const int round : {1, 3, 5}) {
    EXPECT_THAT(round_order(2, round, 0), ElementsAre(0, 1));
    EXPECT_THAT(round_order(2, round + 1, 0), ElementsAre(1, 0));
  }
}

TEST(RoundOrder, EverySeedPutsEachSideInEachPlaceEquallyOften) {
  for (std::uint32_t seed = 0; seed < 20; ++seed) {
    for (std::size_t count = 2; count <= 6; ++count) {
      std::map<std::pair<std::size_t, std::size_t>, int> times_in_place;
      for (int round = 1; round <= 2 * static_cast<int>(count); ++round) {
        const auto order = round_order(count, round, seed);
        for (std::size_t place = 0; place < count; ++place) ++times_in_place[{order[place], place}];
      }
      EXPECT_EQ(times_in_place.size(), count * count);
      EXPECT_THAT(times_in_place, ::testing::Each(::testing::Pair(::testing::_, 2)));
    }
  }
}

TEST(RoundOrder, EachEvenRoundReversesTheOneBefore) {
  for (std::uint32_t seed = 1; seed < 20; ++seed) {
    for (const int round : {1, 3, 5}) {
      auto reversed = round_order(4, round, seed);
      std::ranges::reverse(reversed);
      EXPECT_EQ(round_order(4, round + 1, seed), reversed);
    }
  }
}

TEST(RoundOrder, TheSeedsReachEveryBalancedOrderOfSixRounds) {
  std::set<std::vector<std::size_t>> first_movers;
  for (std::uint32_t seed = 1; seed <= 200; ++seed) {
    first_movers.insert(
        {round_order(2, 1, seed)[0], round_order(2, 3, seed)[0], round_order(2, 5, seed)[0]});
  }
  EXPECT_EQ(first_movers.size(), 8U);
}

Plan plan_with_lone_switches(TurnSettings turns) {
  return {.configurations = {{.name = "off"},
                             {.name = "default"},
                             {.name = "no-pti", .lone_switch = LoneSwitch{"pti"}},
                             {.name = "no-verw", .lone_switch = LoneSwitch{"verw"}}},
          .jobs = {{.name = "job"}},
          .rounds = 1,
          .trials = 1,
          .turns = std::move(turns)};
}

// Plays the plan to its end, and names the sides that were open together.
Words groups_of(const Plan& plan, const std::string& dropped = "") {
  Journal journal;
  Words groups;
  for (auto next = next_visits(plan, journal); !next.empty(); next = next_visits(plan, journal)) {
    Words names;
    for (const auto& pending : next) {
      const std::string& name = plan.configurations[pending.configuration].name;
      const std::string id = std::to_string(journal.visits.size());
      journal.visits.push_back({.id = id,
                                .configuration = name,
                                .round = pending.round,
                                .dropped = name == dropped,
                                .pair = pending.pair});
      if (name != dropped) journal.trials.push_back({.visit = id, .number = 1});
      names.push_back(name);
    }
    std::ranges::sort(names);
    groups.push_back(join(names, "+"));
  }
  return groups;
}

TEST(Grouping, AllSidesAreOpenTogetherWhereTheyFit) {
  EXPECT_THAT(groups_of(plan_with_lone_switches({.seconds = 0.05, .most_open_visits = 4})),
              ElementsAre("default+no-pti+no-verw+off"));
}

TEST(Grouping, EachSideIsPairedWithItsBaselineWhereMemoryIsShort) {
  const Plan plan = plan_with_lone_switches({.seconds = 0.05, .most_open_visits = 3});
  EXPECT_THAT(groups_of(plan),
              ::testing::UnorderedElementsAre("default+off", "default+no-pti", "default+no-verw"));
  EXPECT_EQ(visits_per_round(plan), 6U);
}

TEST(Grouping, ADroppedSwitchTakesItsPairAlong) {
  Plan plan = plan_with_lone_switches({.seconds = 0.05, .most_open_visits = 2});
  plan.rounds = 2;
  EXPECT_EQ(std::ranges::count(groups_of(plan, "no-verw"), "default+no-verw"), 1);
}

TEST(Grouping, SidesGoOneAfterTheOtherWithoutTurnsOrWithoutRoomForTwo) {
  for (const TurnSettings& turns : {TurnSettings{}, {.seconds = 0.05, .most_open_visits = 1}}) {
    EXPECT_THAT(groups_of(plan_with_lone_switches(turns)),
                ElementsAre("off", "default", "no-verw", "no-pti"));
  }
}

}  // namespace
}  // namespace mitsuite
