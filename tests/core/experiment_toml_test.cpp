#include "core/experiment/experiment_toml.hpp"

#include <cmath>
#include <set>

#include <QTemporaryDir>
#include <QTest>

#include "core/base/random.hpp"
#include "core/store/format.hpp"
#include "envs/tasks.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/train.hpp"

using namespace pfqi;

namespace {

/// Sets the fields directly, so that one with no setting would not survive a round trip.
Experiment randomExperiment(RandomStream& random) {
  const auto count = [&] { return 2 + random.below(998); };
  const std::set<int> persistences{count(), count(), count()};
  return {
      .task = "a \"task\"\n\\ é",
      .preset = static_cast<Preset>(random.below(2)),
      .persistences = {persistences.begin(), persistences.end()},
      .runs = count(),
      .seed = count(),
      .timing = {.stepDivisor = count(),
                 .horizon = count(),
                 .gamma = random.uniform() * std::pow(10.0, -random.below(9))},
      .collection = {.batchSizes = {count()}, .episodes = count(), .samplingPersistence = count()},
      .learning = {.iterations = count(), .layout = static_cast<Layout>(random.below(2))},
      .forest = {.trees = count(),
                 .minSplit = count(),
                 .minLeaf = count(),
                 .regrowEvery = count(),
                 .draftPercent = 1 + random.below(100)},
      .network = {.epochs = count(),
                  .miniBatch = count(),
                  .learningRate = random.uniform(0.001, 1)},
      .ofvi = {.optionSets = "wait,rule",
               .optionOffset = random.uniform(-4, 4),
               .startValue = random.uniform(-1e6, 1e6),
               .sampledStates = count(),
               .executions = count(),
               .degree = random.below(10)},
      .evaluation = {.checkpoints = count(),
                     .episodes = count(),
                     .finalEpisodes = count(),
                     .pairEpisodes = count(),
                     .judge = static_cast<JudgeSetting>(random.below(3)),
                     .judgeEpisodes = count()}};
}

}  // namespace

class ExperimentTomlTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void roundTripIsExact() {
    RandomStream random({.seed = 5});
    for (int trial = 0; trial < 200; ++trial) {
      const Experiment experiment = randomExperiment(random);
      for (const TomlKeys keys : {TomlKeys::Usual, TomlKeys::All}) {
        const std::string text = toToml(experiment, keys);
        QVERIFY2(parseToml(text).over({}) == experiment, text.c_str());
      }
    }
  }

  void missingKeysComeFromThePreset() {
    const Task& task = findTask(builtInTasks(), "pendulum");
    QVERIFY(test::experimentOf("task = 'pendulum'") == task.preset(Preset::Quick));

    Experiment expected = task.preset(Preset::Paper);
    expected.persistences = {1, 3};
    expected.timing.gamma = 0;
    const char* savedOnWindows =
        "\xEF\xBB\xBFk = [3, 1]  # Two arms.\r\ngamma = 0\r\npreset = 'paper'\r\ntask = 'pendulum'";
    QVERIFY(test::experimentOf(savedOnWindows) == expected);
  }

  void storedResultsHaveAValueForEverySetting() {
    const PartialExperiment unsaid = parseToml(format::unsaidSettings);
    for (const Setting& setting : settings()) {
      QVERIFY2(unsaid.gives(setting), std::string(setting.key).c_str());
    }
    QVERIFY(unsaid.over({}).evaluation.judge == JudgeSetting::Index);
  }

  void refuses_data() {
    QTest::addColumn<QString>("line");
    QTest::addColumn<QString>("cause");
    const auto row = [](const char* line, const char* cause) {
      QTest::newRow(line) << line << cause;
    };
    row("tress = 5", "Line 2, tress: There is no setting \"tress\"");
    row("trees = '5'", "Line 2, trees: Must be a whole number");
    row("trees = 5.0", "Line 2, trees: Must be a whole number");
    row("trees = 4294967297", "Line 2, trees: Must be a whole number from 1");
    row("gamma = true", "Line 2, gamma: Must be a number");
    row("gamma = nan", "Line 2, gamma: Must be a number that is at least 0");
    row("k = 4", "Line 2, k: Must be a list");
    row("k = []", "Line 2, k: Must be a list");
    row("k = [1, 'two']", "Line 2, k: Must be a list");
    row("k = [0]", "Line 2, k: Must be whole numbers from 1");
    row("layout = 1", "Line 2, layout: Must be a name in quotes");
    row("preset = 'slow'", "Line 2, preset: There is no preset");
    row("[forest]", "Line 2, forest: An experiment has no sections");
    row("runs = 3", "Line 2 is not valid TOML");
    row("trees 5", "Line 2 is not valid TOML");
    row("task = 'chess'", "There is no task \"chess\"");
    row("task = 'cartpole'\nalgorithm = 'ofvi'", "algorithm: Must be pfqi here");
    row("task = 'cartpole'\nregressor = 'mlp'\ntrees = 3", "no meaning for regressor = mlp");
    row("task = 'cartpole'\nbatch-sizes = [5]", "no meaning for study = none");
    row("task = 'inventory'\ntrees = 3", "no meaning for algorithm = ofvi");
    row("task = 'inventory'\ndegree = 3", "no meaning for inventory");
    row("task = 'inventory'\noption-sets = 'keep'", "Must be none, or from wait, rule");
    row("task = 'inventory'\nstudy = 'exploration'", "study: Must be none here");
    row("task = 'replacement'\nstates = 4", "states: Must be at least 5");
    row("seed = 2", "names no task");
  }

  void refuses() {
    QFETCH(QString, line);
    QFETCH(QString, cause);
    VERIFY_REFUSED(test::experimentOf("runs = 2\n" + line.toStdString()), cause);
  }

  void refusesWhatIsNotASmallFile() {
    const QTemporaryDir folder;
    const std::filesystem::path path = folder.filePath("large.toml").toStdString();
    VERIFY_REFUSED(readExperimentFile(path), "large.toml\". No such file");
    VERIFY_REFUSED(readExperimentFile(path.parent_path()), "Is a directory");
    QVERIFY(QFile(path).open(QFile::WriteOnly));
    std::filesystem::resize_file(path, 1 << 20);
    VERIFY_REFUSED(readExperimentFile(path), "at most 64 KiB");
  }
};

QTEST_APPLESS_MAIN(ExperimentTomlTest)
#include "experiment_toml_test.moc"
