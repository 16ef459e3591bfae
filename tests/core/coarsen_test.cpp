#include "core/batch/coarsen.hpp"

#include <QTest>

#include "core/base/input_error.hpp"
#include "tests/support/plants.hpp"

namespace pfqi {
namespace {

using namespace test;

/// The room, logged so many times as often.
Plant roomLoggedFaster(double times) {
  Plant plant = room();
  plant.step = [times](PlantState& state, Action action, RandomStream& random) {
    state[0] += ((action == heat ? 0.5 : 0) + 0.025 * (10 - state[0])) / times +
                0.04 * normal(random) / std::sqrt(times);
    return StepOutcome{-std::abs(state[0] - 20)};
  };
  return plant;
}

double returnOf(std::span<const Transition> episode, double gamma) {
  double sum = 0;
  for (double weight = 1; const Transition& step : episode) {
    sum += std::exchange(weight, weight * gamma) * step.reward;
  }
  return sum;
}

}  // namespace

class CoarsenTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void aSlowPlantsRowsAreTakenTogether() {
    const int span = suitableSpan(record(roomLoggedFaster(60), thermostat(), {60'000, 60'000}));
    QVERIFY2(span >= 16 && span <= 64, std::to_string(span).c_str());
  }

  void aQuickPlantOrAQuickControllerKeepsEveryRow() {
    QCOMPARE(suitableSpan(record(room(), thermostat(), {60'000, 60'000})), 1);
    QCOMPARE(suitableSpan(record(roomLoggedFaster(60), uniformPolicy(2), {60'000, 60'000})), 1);
  }

  void episodesKeepTheirEndsAndReturns() {
    constexpr double gamma = 0.97;
    for (const int span : {2, 3, 8}) {
      const Batch fine = record(room(), wandering(2, 6), {240, 48, span});
      const Batch coarse = coarsen(fine, span, gamma);
      const auto whole = fine.episodes();
      const auto taken = coarse.episodes();
      QCOMPARE(taken.size(), whole.size());
      for (std::size_t index = 0; index < whole.size(); ++index) {
        QCOMPARE(taken[index].size(), whole[index].size() / span);
        QCOMPARE(coarse.state(taken[index].back().next)[0],
                 fine.state(whole[index].back().next)[0]);
        QCOMPARE(returnOf(taken[index], std::pow(gamma, span)), returnOf(whole[index], gamma));
      }
    }
  }

  void leftOverRowsAreDroppedUnlessTheyEndTheEpisode() {
    Batch batch = record(room(), thermostat(), {10, 10});
    QCOMPARE(coarsen(batch, 4, 1).transitions.size(), 2U);
    QVERIFY_THROWS_EXCEPTION(InputError, coarsen(batch, 11, 1));
    batch.transitions.back().terminal = true;
    QVERIFY(coarsen(batch, 4, 1).transitions.at(2).terminal);
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::CoarsenTest)
#include "coarsen_test.moc"
