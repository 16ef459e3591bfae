// Logs that are valid, though no one would hope for them, go through the twin to a verdict.

#include "core/store/result_file.hpp"
#include "tests/support/log_runs.hpp"

namespace pfqi {
namespace {

using namespace test;

Batch roomLog(std::size_t rows = 400) {
  return record(room(), exploring(thermostat()), {.rows = rows});
}

Batch withSteps(Batch batch, const std::function<void(Transition&)>& change) {
  std::ranges::for_each(batch.transitions, change);
  return batch;
}

/// States and rewards alike.
Batch rescaled(Batch batch, double factor, double offset = 0) {
  for (double& value : batch.stateValues) {
    value = offset + factor * value;
  }
  return withSteps(std::move(batch), [&](Transition& step) { step.reward *= factor; });
}

/// The room, with more values after its temperature.
Batch widened(std::size_t size, const std::function<double(RandomStream&)>& value) {
  const Batch narrow = roomLog();
  Batch batch = narrow;
  batch.stateSize = size;
  batch.stateValues.clear();
  RandomStream random({.seed = 1});
  for (const double temperature : narrow.stateValues) {
    batch.stateValues.push_back(temperature);
    std::generate_n(std::back_inserter(batch.stateValues), size - 1, [&] { return value(random); });
  }
  return batch;
}

Batch valveLog(int positions) {
  std::vector<double> levels(positions);
  std::ranges::generate(levels, [level = 0]() mutable { return level++; });
  Plant plant = room();
  plant.spaces.actions = ActionSet::grid({levels});
  plant.step = [positions](PlantState& state, Action action, RandomStream& random) {
    state[0] += 0.5 * action / positions + 0.025 * (10 - state[0]) + 0.04 * normal(random);
    return StepOutcome{-std::abs(state[0] - 20)};
  };
  return record(plant, uniformPolicy(positions), {.rows = 900});
}

/// JSON has null for a number that is not finite.
bool hasNull(const QJsonValue& json) {
  const QJsonObject object = json.toObject();
  const QJsonArray array = json.toArray();
  return json.isNull() || std::any_of(object.begin(), object.end(), hasNull) ||
         std::any_of(array.begin(), array.end(), hasNull);
}

}  // namespace

class OddLogsTest : public QObject, WithLog {
  Q_OBJECT

 private Q_SLOTS:
  void init() { enterNewFolder(); }

  void everyNumberIsFinite_data() {
    QTest::addColumn<Batch>("log");
    QTest::newRow("a constant value") << widened(2, [](RandomStream&) { return 0.1; });
    QTest::newRow("a constant state") << rescaled(roomLog(), 0, 7);
    QTest::newRow("constant rewards")
        << withSteps(roomLog(), [](Transition& step) { step.reward = 1; });
    QTest::newRow("every row terminal") << withSteps(
        record(room(), uniformPolicy(2), {400, 1}), [](Transition& step) { step.terminal = true; });
    Batch resting = record(room(), thermostat(0, 0), {.rows = 400});
    resting.transitions[50].action = heat;
    QTest::newRow("one action, once the rare one is left out") << resting;
    for (const int rows : {200, 201, 205, 210}) {
      QTest::addRow("%d rows", rows) << roomLog(rows);
    }
    QTest::newRow("large") << rescaled(roomLog(), 1e9);
    QTest::newRow("small") << rescaled(roomLog(), 1e-9);
    QTest::newRow("far from zero") << rescaled(roomLog(), 1, 1e9);
    QTest::newRow("100 values") << widened(100, normal);
    QTest::newRow("30 actions") << valveLog(30);
  }

  void everyNumberIsFinite() {
    QFETCH(Batch, log);
    writeLog(log);
    const Outcome run = pfqi(hasty + "--k 1,2 --runs 1 --learn-from twin --out a.pfqi");
    QVERIFY2(run.status == 0, qPrintable(run.err));
    QVERIFY2(!run.out.contains(QRegularExpression(R"(\b(nan|inf)\b)")), qPrintable(run.out));
    const QJsonDocument json = report("a.pfqi");
    QCOMPARE(json["recommendation"]["judge"], "twin");
    QCOMPARE(json["twin"]["values"].toArray().size(), std::ssize(log.state(0)));
    QVERIFY(!hasNull(json["twin"]["values"]) && !hasNull(json["recommendation"]["rates"]));
    for (const char* metric : {"expected_return", "estimated_return", "selection_index"}) {
      QVERIFY2(json["arms"][0][metric]["mean"].isDouble(), metric);
    }
  }

  void aLogOfOneActionIsRefused() {
    writeLog(record(room(), thermostat(0, 0), {.rows = 400}));
    refuse(hasty + "--out a.pfqi", "no choice to learn");
  }

  void tooFewRowsGetNoTwinAndSaySo() {
    writeLog(record(room(), thermostat(20, 20), {.rows = fewestTwinRows - 1}));
    QVERIFY(pfqi(hasty + "--k 1 --out a.pfqi").out.contains("There is no twin"));
    QCOMPARE(report("a.pfqi")["recommendation"]["verdict"], "unproven");
  }

  void aMistypedActionIsNamedAndNeverChosen_data() {
    QTest::addColumn<QStringList>("labels");
    QTest::addColumn<QString>("flags");
    QTest::newRow("words") << QStringList{"heat", "rest", "haet"} << "--judge index";
    QTest::newRow("words, imagined") << QStringList{"heat", "rest", "haet"} << "--learn-from twin";
    QTest::newRow("numbers") << QStringList{"1", "0", "11"} << "--judge index";
    for (const char* flags : {"--judge index", "--learn-from twin"}) {
      QTest::addRow("joint %s", flags)
          << QStringList{"1", "0", "11"} << QString("--layout joint ") + flags;
    }
  }

  void aMistypedActionIsNamedAndNeverChosen() {
    QFETCH(QStringList, labels);
    QFETCH(QString, flags);
    Batch batch = record(room(), uniformPolicy(2), {.rows = 1000});
    // In the best row, so that it would look better than any other action.
    std::ranges::max_element(batch.transitions, {}, &Transition::reward)->action = 2;
    writeLog(batch, {labels[0].toStdString(), labels[1].toStdString(), labels[2].toStdString()});
    const Outcome run = pfqi(thorough + "--k 1 --out a.pfqi " + flags);
    QVERIFY2(run.err.contains("never chosen: \"" + labels[2] + "\" (1 time)"), qPrintable(run.err));
    QCOMPARE(readResult(pathOf("a.pfqi"), {}).problem.spaces.actions.size(), 2);
    QCOMPARE(actionsAt({18, 19, 21, 22}),
             (QStringList{labels[0], labels[0], labels[1], labels[1]}));
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::OddLogsTest)
#include "odd_logs_test.moc"
