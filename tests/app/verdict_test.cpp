// The verdicts on logs of plants in which the advice can be tried.

#include "core/run/policy_archive.hpp"
#include "core/store/result_file.hpp"
#include "tests/support/log_runs.hpp"
#include "tests/support/train.hpp"

namespace pfqi {

using namespace test;

class VerdictTest : public QObject, WithLog {
  Q_OBJECT

  /// As far as the twin looks ahead.
  static double returnInRoom(const Policy& policy) {
    return trueReturn(room(), policy, gamma, lookAhead(gamma));
  }

  /// The advised choice of "a.pfqi", which holds its own actions.
  [[nodiscard]] Policy advisedPolicy() const {
    const StoredResult stored = readResult(pathOf("a.pfqi"), {});
    const Choice choice = stored.results.advice().value().choice;
    const auto q = PolicyArchive(pathOf("a.pfqi"), stored.problem).require(choice.arm, {}).q;
    return {[q, choice](const RandomStream&) {
      return [q, choice, step = 0, held = Action()](StateView state) mutable {
        return held = step++ % choice.runAt == 0 ? greedyAction(q->values(state)) : held;
      };
    }};
  }

  void verifyHeatsOnlyWhenCold(const QString& flags = {}) const {
    QCOMPARE(actionsAt({17.5, 18, 18.5, 21.5, 22, 22.5}, flags).join(' '),
             "heat heat heat rest rest rest");
  }

 private Q_SLOTS:
  void init() { enterNewFolder(); }

  void aThermostatAloneIsUnprovenAndNeverAdvisedBackwards_data() {
    QTest::addColumn<double>("band");
    QTest::newRow("wide band") << 2.0;
    QTest::newRow("narrow band") << 0.5;
  }

  void aThermostatAloneIsUnprovenAndNeverAdvisedBackwards() {
    QFETCH(double, band);
    writeLog(record(room(), thermostat(20 - band, 20 + band)));
    QVERIFY(pfqi("inspect log.csv").out.contains("does not explore"));
    QVERIFY(pfqi(thorough + "--k 1,2 --out a.pfqi").out.contains("\nUnproven: "));
    const QJsonValue advice = report("a.pfqi")["recommendation"];
    QCOMPARE(advice["verdict"], "unproven");
    QCOMPARE(advice["doubt"], "no-exploration");
    QVERIFY(advice["text"].toString().contains(QRegularExpression(
        R"(Record [\d,]+ consecutive rows .* \d+% of the time, each held for 1 to \d+ steps)")));

    refuse("export a.pfqi --out a.hpp", "No policy is advised. Unproven");
    QVERIFY(!exists(pathOf("a.hpp")));
    QVERIFY(pfqi("export a.pfqi --k 1 --out a.hpp").err.contains("only under supervision"));
    QVERIFY(bytesOf("a.hpp").contains("It is unproven"));
    QVERIFY(bytesOf("a.hpp").contains("int persistence = 1;"));
    for (const char* flags : {"", "--k 1", "--k 2"}) {
      verifyHeatsOnlyWhenCold(flags);
    }
  }

  void aDriftThatNoRuleReadsIsNamedAndIsNoCallForTheFallback() {
    // The meter counts the heat, and the episodes are too short to show it high.
    Plant metered = room();
    metered.spaces.stateNames.emplace_back("meter");
    metered.start = [](RandomStream& random) { return PlantState{random.uniform(17, 23), 0}; };
    metered.step = [](PlantState& state, Action action, RandomStream& random) {
      PlantState own{state[0]};
      const StepOutcome outcome = room().step(own, action, random);
      state = {own[0], state[1] + (action == heat ? 1 : 0)};
      return outcome;
    };
    writeLog(record(metered, wandering(2, 1), {4000, 10}));
    succeed(thorough + "--k 1 --starts first --out a.pfqi");
    const QJsonDocument json = QJsonDocument::fromJson(
        pfqi("export a.pfqi --k 1 --leaves 2 --json --out a.h").out.toUtf8());
    QVERIFY(json["text"].toString().contains("In the twin, s1 drifts beyond the log"));
    QCOMPARE_LT(json["share_unknown"].toDouble(), 0.01);
    const double highest = QRegularExpression(R"(1: s1, from \S+ to (\S+))")
                               .match(bytesOf("a.h"))
                               .captured(1)
                               .toDouble();
    QVERIFY2(highest > 15 && highest < 40, qPrintable(QString::number(highest)));
    QVERIFY(bytesOf("a.h").contains("a_in0_s0,\n  a_in1_s1\n"));
  }

  void byDefaultEveryKOfALogHasAsManyIterations() {
    writeLog(record(room(), wandering(2, 1), {300, 10}));
    succeed("run --data log.csv --trees 1 --judge index --out a.pfqi");
    const QJsonArray arms = report("a.pfqi")["arms"].toArray();
    QCOMPARE(arms.size(), 5);
    for (const QJsonValue arm : arms) {
      QCOMPARE(arm["iteration"], 320);
    }
  }

  void manyWordsShareDataWithThoseOfLikeEffect() {
    constexpr int words = 200;
    const auto powerOf = [](Action action) { return action * 77 % words; };
    std::vector<std::string> labels(words);
    for (Action action = 0; action < words; ++action) {
      labels[action] = fmt::format("mode{:03}", action);
    }
    Plant plant = room();
    plant.spaces.actions = ActionSet::named(labels);
    plant.step = [&](PlantState& state, Action action, RandomStream& random) {
      state[0] += 0.5 * powerOf(action) / words + 0.025 * (10 - state[0]) + 0.04 * normal(random);
      return StepOutcome{-std::abs(state[0] - 20)};
    };
    writeLog(record(plant, wandering(words, 1), {4000, 20}));
    succeed(thorough + "--k 1 --out a.pfqi");
    QCOMPARE(report("a.pfqi")["recommendation"]["verdict"], "adopt");
    const QStringList chosen = actionsAt({18, 22});
    QCOMPARE_GT(powerOf(chosen[0].mid(4).toInt()), 0.8 * words);
    QCOMPARE_LT(powerOf(chosen[1].mid(4).toInt()), 0.2 * words);
  }

  void aThermostatThatExploresIsBeaten() {
    writeLog(record(room(), exploring(thermostat()), {6000, 50}));
    succeed(thorough + "--k 1,4 --starts first --out a.pfqi");
    const QJsonDocument json = report("a.pfqi");
    const QJsonValue advice = json["recommendation"];
    QCOMPARE(advice["verdict"], "adopt");
    QCOMPARE(advice["judge"], "twin");
    QCOMPARE(json["learned_from"], "twin");
    QCOMPARE(json["returns_from"], "twin");
    verifyHeatsOnlyWhenCold();

    const double before = returnInRoom(thermostat());
    const double after = returnInRoom(advisedPolicy());
    const double lead = returnInRoom(thermostat(20, 20)) - before;
    QCOMPARE_GT(after, before + 0.8 * lead);
    COMPARE_WITHIN(advice["return"]["mean"].toDouble(), after, 0.25 * lead);
    COMPARE_WITHIN(advice["baseline_return"]["mean"].toDouble(), before, 0.25 * lead);
    QVERIFY(
        pfqi("export a.pfqi --out a.hpp").err.contains("in the twin, and the verdict is adopt"));
  }

  void aControllerThatIsHardToBeatIsKeptAndHasItsOwnCurve() {
    writeLog(record(room(), exploring(thermostat(20, 20))));
    succeed(thorough + "--k 1,2,8 --out a.pfqi");
    const QJsonValue advice = report("a.pfqi")["recommendation"];
    QCOMPARE(advice["verdict"], "keep");
    QVERIFY(advice["text"].toString().contains("Your controller loses by acting less often."));
    refuse("export a.pfqi --out a.hpp", "No policy is advised. Keep");

    const Advice stored = readResult(pathOf("a.pfqi"), {}).results.advice().value();
    std::map<int, double> curve;
    for (const auto& [baseline, earned] : stored.baselines) {
      if (baseline.kind == Baseline::Kind::Controller) {
        curve[baseline.persistence] = earned.mean;
      }
    }
    QCOMPARE(curve.size(), 3U);
    QVERIFY(curve.at(1) > curve.at(2) && curve.at(2) > curve.at(8));
  }

  void randomActionsInAnUnpredictablePlantAreUnchecked() {
    Plant dice = room();
    dice.step = [](PlantState& state, Action /*action*/, RandomStream& random) {
      state[0] = random.uniform(17, 23);
      return StepOutcome{random.uniform()};
    };
    writeLog(record(dice, uniformPolicy(2), {.rows = 1000}));
    succeed(hasty + "--k 1,2 --out a.pfqi");
    const QJsonDocument json = report("a.pfqi");
    QCOMPARE(json["twin"]["passed"], false);
    QCOMPARE(json["recommendation"]["verdict"], "unchecked");
    QCOMPARE(json["recommendation"]["k"], json["selected_k"]);
    QVERIFY(json["recommendation"]["return"].isNull() && json["returns_from"].isNull());
    QVERIFY(pfqi("export a.pfqi --out a.hpp").err.contains("It is unchecked"));

    writeLog(record(dice, exploring(thermostat(20, 20)), {.rows = 1000}));
    succeed(hasty + "--k 1,2 --out a.pfqi");
    QCOMPARE(report("a.pfqi")["recommendation"]["doubt"], "failed-check");
  }

  void rowsThatAreNotTrajectoriesAreUnproven() {
    writeLog(shuffled(record(room(), uniformPolicy(2), {.rows = 1000})));
    succeed(hasty + "--k 1,2 --out a.pfqi");
    const QJsonValue advice = report("a.pfqi")["recommendation"];
    QCOMPARE(advice["verdict"], "unproven");
    QCOMPARE(advice["doubt"], "not-trajectories");
  }

  void theIndexAloneStoresNoTwinAndProvesNothingOfAController() {
    writeLog(record(room(), exploring(thermostat())));
    succeed(hasty + "--k 1,2 --judge index --out a.pfqi");
    QVERIFY(!readResult(pathOf("a.pfqi"), {}).problem.twins);
    const QJsonDocument json = report("a.pfqi");
    QCOMPARE(json["learned_from"], "log");
    QCOMPARE(json["recommendation"]["verdict"], "unproven");
    QCOMPARE(json["recommendation"]["doubt"], "no-judge");
  }

  void learnFromOverridesTheKindOfLog() {
    writeLog(record(room(), uniformPolicy(2), {3000, 25}));
    for (const auto& [asked, source] : {std::pair("auto", "log"), std::pair("twin", "twin")}) {
      succeed(thorough + "--k 1 --out a.pfqi --learn-from " + asked);
      QCOMPARE(report("a.pfqi")["learned_from"], source);
      QCOMPARE(report("a.pfqi")["recommendation"]["verdict"], "adopt");
      const double best = returnInRoom(thermostat(20, 20));
      COMPARE_WITHIN(returnInRoom(advisedPolicy()), best,
                     (best - returnInRoom(uniformPolicy(2))) / 4);
    }

    writeLog(record(room(), exploring(thermostat()), {.rows = 1000}));
    succeed(hasty + "--k 1 --judge index --out index.pfqi");
    succeed(hasty + "--k 1 --learn-from log --out a.pfqi");
    const QJsonDocument json = report("a.pfqi");
    QCOMPARE(json["learned_from"], "log");
    QCOMPARE(json["recommendation"]["judge"], "twin");
    QCOMPARE(json["arms"][0]["estimated_return"],
             report("index.pfqi")["arms"][0]["estimated_return"]);
  }

  void oneRecordsEstimateDoesNotRestOnItsFirstRow() {
    const auto estimateFrom = [&](double first, const QString& flags) {
      Plant plant = room();
      plant.start = [first](RandomStream&) { return PlantState{first}; };
      writeLog(record(plant, uniformPolicy(2), {2000, 2000}));
      succeed(thorough + "--k 1 --judge index --out a.pfqi " + flags);
      return report("a.pfqi")["arms"][0]["estimated_return"]["mean"].toDouble();
    };
    const double gap = estimateFrom(20, "--starts first") - estimateFrom(10, "--starts first");
    QCOMPARE_GT(gap, 20);
    COMPARE_WITHIN(estimateFrom(20, ""), estimateFrom(10, ""), gap / 20);
  }

  void anAttachedTaskJudgesPoliciesThatWereImagined() {
    const Problem problem = problemOf("task = 'cartpole'");
    const std::shared_ptr<Simulator> simulator = problem.stage.environment.makeSimulator();
    const auto stateNow = [&] {
      return PlantState(simulator->state().begin(), simulator->state().end());
    };
    const Plant cartpole{problem.spaces,
                         [&](RandomStream& random) {
                           simulator->reset(random);
                           return stateNow();
                         },
                         [&](PlantState& state, Action action, RandomStream&) {
                           const StepOutcome outcome = simulator->step(action);
                           state = stateNow();
                           return outcome;
                         }};
    const Policy leaning = policyOf([](StateView state) { return state[2] > 0 ? 1 : 0; });
    writeLog(record(cartpole, exploring(leaning), {.rows = 1500}));
    succeed(
        "run --data log.csv --env cartpole --k 1,4 --runs 1 --iterations 32 --checkpoints 2 "
        "--trees 8 --imagined-episodes 400 --out a.pfqi");
    const QJsonDocument json = report("a.pfqi");
    QCOMPARE(json["learned_from"], "twin");
    QCOMPARE(json["returns_from"], "simulator");
    QCOMPARE(json["recommendation"]["judge"], "simulator");
    QCOMPARE(json["recommendation"]["verdict"], "adopt");
    QCOMPARE(json["recommendation"]["baseline"], "Logged controller");
  }

  // A hopper that stays up soon moves faster than one under random actions ever did.
  void aChoiceThatLeavesRandomDataIsStillTheTwinsButUnproven() {
    succeed(
        "run --env hopper --k 8,32 --runs 1 --iterations 64 --checkpoints 2 --trees 5 "
        "--judge-episodes 8 --judge twin --out a.pfqi");
    const QJsonValue advice = report("a.pfqi")["recommendation"];
    QCOMPARE(advice["judge"], "twin");
    QCOMPARE(advice["doubt"], "outside-data");
    QVERIFY(advice["text"].toString().contains("with the best candidate in charge"));
  }

  void aTwinThatJudgesATaskLeavesItsRealReturns() {
    const QString run =
        "run --env cartpole --k 1,2,4 --runs 1 --episodes 60 --iterations 16 --checkpoints 2 "
        "--trees 3 --judge-episodes 16 ";
    succeed(run + "--out real.pfqi");
    succeed(run + "--judge twin --out a.pfqi");
    const QJsonDocument json = report("a.pfqi");
    QCOMPARE(json["recommendation"]["judge"], "twin");
    QCOMPARE(json["returns_from"], "simulator");
    QCOMPARE(json["arms"], report("real.pfqi")["arms"]);

    std::map<std::pair<int, int>, double> earned;
    double best = 0;
    for (const QJsonValue arm : json["arms"].toArray()) {
      for (const int runAt : {1, 2, 4}) {
        const double own = arm["returns_at"][QString::number(runAt)]["mean"].toDouble();
        earned[{arm["k"].toInt(), runAt}] = own;
        best = std::max(best, own);
      }
    }
    const auto lossOf = [&](const QJsonValue& k, const QJsonValue& runAt) {
      return (best - earned.at({k.toInt(), runAt.toInt()})) /
             (best - json["baselines"][0]["expected_return"]["mean"].toDouble());
    };
    QCOMPARE(json["twin"]["losses"]["twin"].toDouble(-1),
             lossOf(json["recommendation"]["k"], json["recommendation"]["run_at"]));
    QCOMPARE(json["twin"]["losses"]["index"].toDouble(-1),
             lossOf(json["selected_k"], json["selected_k"]));
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::VerdictTest)
#include "verdict_test.moc"
