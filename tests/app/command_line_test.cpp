#include <csignal>
#include <fstream>

#include "core/experiment/experiment_toml.hpp"
#include "core/problem/experiment_text.hpp"
#include "core/store/result_file.hpp"
#include "envs/tasks.hpp"
#include "tests/support/program.hpp"
#include "tests/support/train.hpp"

using namespace pfqi;
using namespace pfqi::test;

namespace {

const QString smallRun =
    "run --env cartpole --k 1,4 --runs 2 --episodes 20 --iterations 8 --trees 3 "
    "--evaluation-episodes 2 --final-episodes 4 --judge-episodes 32 ";

}  // namespace

class CommandLineTest : public QObject, InFolder {
  Q_OBJECT

 private Q_SLOTS:
  void init() { enterNewFolder(); }

  void describesItself() {
    QCOMPARE(pfqi("--version").out, "pfqi " PFQI_VERSION "\n");
    const Outcome help = pfqi("run --help");
    QCOMPARE(help.status, 0);
    for (const Setting& setting : settings()) {
      QVERIFY(help.out.contains(QString::fromStdString("--" + std::string(setting.key) + ' ')));
    }
    const QString envs = pfqi("envs").out;
    for (const Task& task : builtInTasks()) {
      QVERIFY(envs.contains(QString::fromStdString('\n' + task.name + ' ')));
    }
  }

  void runPrintsTheReport() {
    const Outcome run = pfqi(smallRun + "--out a.pfqi");
    QCOMPARE(run.err, "");
    QCOMPARE(run.status, 0);
    QVERIFY(run.out.contains("12.5 Hz"));
    QVERIFY(run.out.contains("\nAdopt: act "));
    QCOMPARE(pfqi("report a.pfqi").out, run.out);
  }

  void reportsKnownValues() {
    Experiment experiment = findTask(builtInTasks(), "cartpole").preset(Preset::Quick);
    experiment.persistences = {1, 4};
    experiment.runs = 1;
    experiment.learning.iterations = 8;
    ResultWriter(pathOf("a.pfqi"), problemOf(experiment), IfExists::Refuse)
        .append({{{0, 0, 8, {{std::nullopt, 288.5, 0.75, -58.0}}},
                  {1, 0, 8, {{239.5, 222.0, 1.0, 122.0}}}},
                 {{"A note."}}});
    QCOMPARE(report("a.pfqi")["provisional"], true);
    QVERIFY(pfqi("report a.pfqi").out.contains("Judging has not finished."));
    ResultWriter(pathOf("a.pfqi")).append({.advice = Advice{.choice = {1, 4}}});

    const QJsonDocument json = report("a.pfqi");
    QCOMPARE(json["selected_k"], 4);
    QCOMPARE(json["provisional"], false);
    QCOMPARE(json["notes"], (QJsonArray{"A note."}));
    const auto single = [](double mean) {
      return QJsonObject{{"mean", mean}, {"ci95", QJsonValue::Null}};
    };
    QCOMPARE(json["arms"][0], (QJsonObject{{"name", "k = 1"},
                                           {"k", 1},
                                           {"frequency_hz", 50},
                                           {"iteration", 8},
                                           {"times_selected", 0},
                                           {"among_best", false},
                                           {"returns_at", QJsonObject()},
                                           {"expected_return", QJsonValue::Null},
                                           {"estimated_return", single(288.5)},
                                           {"bellman_residual", single(0.75)},
                                           {"selection_index", single(-58)}}));
    const QStringList lines = pfqi("report a.pfqi").out.split('\n');
    QCOMPARE(lines.value(3).simplified(), "k = 1 50 Hz - 288.5 0.750 -58.0 0 of 1");
    QCOMPARE(lines.value(4).simplified(), "k = 4 12.5 Hz *239.5 222.0 1.00 122.0 1 of 1");
    QVERIFY(lines.contains("Note: A note."));
  }

  void threadsDoNotChangeTheNumbers() {
    QCOMPARE(pfqi(smallRun + "--threads 1 --out a.pfqi").status, 0);
    QCOMPARE(pfqi(smallRun + "--threads 3 --out b.pfqi").status, 0);
    QVERIFY(report("a.pfqi")["arms"][1]["selection_index"]["ci95"].toDouble() > 0);
    QCOMPARE(report("a.pfqi"), report("b.pfqi"));
  }

  void flagsOverrideTheFileAndTheFileThePreset() {
    std::ofstream(pathOf("e.toml")) << "task = 'acrobot'\npreset = 'quick'\nk = [2]\nruns = 1\n"
                                       "episodes = 2\niterations = 2\nseed = 7\n";
    QCOMPARE(pfqi("run e.toml --env cartpole --preset paper --seed 9 --out a.pfqi").status, 0);
    Experiment expected = findTask(builtInTasks(), "cartpole").preset(Preset::Paper);
    expected.persistences = {2};
    expected.runs = 1;
    expected.collection.episodes = 2;
    expected.learning.iterations = 2;
    expected.seed = 9;
    QVERIFY(readResult(pathOf("a.pfqi"), builtInTasks()).results.experiment() == expected);
  }

  void aCopiedCommandLineGivesTheSameExperiment() {
    std::ofstream(pathOf("it's a $log.csv")) << "s,a,r\n0,0,1\n1,1,0\n2,0,1\n3,1,1\n";
    for (const std::string& toml :
         {"data = \"" + pathOf("it's a $log.csv").string() +
              "\"\ngamma = 0.5\ncolumns = '#1=state'",
          std::string("task = 'replacement'\npreset = 'paper'\nruns = 1\nstart-value = -3"),
          std::string("task = 'replacement'\nalgorithm = 'pfqi'\nregressor = 'mlp'\nruns = 1")}) {
      const Problem problem = problemOf(toml);
      const std::string line = commandLine(problem, "a.pfqi");
      QCOMPARE(shell(QString::fromStdString(line) + " --force").status, 0);
      QCOMPARE(toToml(readResult(pathOf("a.pfqi"), builtInTasks()).results.experiment()),
               toToml(problem.experiment));
    }
  }

  void overwritesOnlyWhenForced() {
    std::ofstream(pathOf("a.pfqi")) << "precious";
    const Outcome refused = pfqi(smallRun + "--out a.pfqi");
    QCOMPARE(refused.status, 2);
    QVERIFY(refused.err.contains("--force"));
    QCOMPARE(std::filesystem::file_size(pathOf("a.pfqi")), 8U);
    QCOMPARE(pfqi(smallRun + "--out a.pfqi --force").status, 0);
    QCOMPARE(report("a.pfqi")["runs"], 2);
  }

  void interruptKeepsTheCheckpoints() {
    QProcess process;
    start(process,
          "run --env cartpole --k 1 --runs 1 --episodes 50 --iterations 1000000 "
          "--checkpoints 10000 --out a.pfqi");
    QTRY_VERIFY_WITH_TIMEOUT(report("a.pfqi")["selected_k"] == 1, 60'000);
    QCOMPARE(kill(static_cast<pid_t>(process.processId()), SIGINT), 0);
    const Outcome stopped = finish(process);
    QCOMPARE(stopped.status, 1);
    QVERIFY(stopped.err.contains("Stopped early"));
    QVERIFY(stopped.out.contains("So far, unchecked"));
    QVERIFY(report("a.pfqi")["arms"][0]["iteration"].toInt() >= 100);
  }

  void badInput_data() {
    QTest::addColumn<QString>("cause");
    const auto row = [](const char* arguments, const char* cause) {
      QTest::newRow(arguments) << cause;
    };
    row(" ", "Give a command");
    row("train", "train");
    row("run --env cartpole", "--out is required");
    row("run --out a.pfqi", "Name a task");
    row("run --out a.pfqi --env chess", "The tasks are cartpole");
    row("run --out a.pfqi --env cartpole --k 0", "--k 0: Must be whole numbers from 1");
    row("run --out a.pfqi --env cartpole --gamma 1", "--gamma 1: Must be");
    row("run --out a.pfqi --env cartpole --gamma -0.5", "--gamma -0.5: Must be");
    row("run --out a.pfqi --env cartpole --preset slow", "no preset");
    row("run --out a.pfqi --env cartpole --threads 0", "--threads");
    row("run --out a.pfqi --env cartpole --tress 5", "--tress");
    row("run --out a.pfqi --env cartpole --horizon 99999 --step-divisor 999", "at most 100 ");
    row("run --out none/a.pfqi --env cartpole", "Cannot write");
    row("run --out . --env cartpole --force", "is a folder");
    row("run --out a.pfqi none.toml", "No such file");
    row("run --out a.pfqi bad.toml", "\"bad.toml\". Line 2, tress");
    row("run --out a.pfqi --env cartpole --shard 3/3", "A shard is I/N");
    row("run --out a.pfqi --env cartpole --shard 0/4", "more shards than runs");
    row("run --out a.pfqi --env pendulum --episodes 1000000", "10 million transitions");
    row("run --out a.pfqi --env pendulum --episodes 3900 --trees 10000 --min-leaf 1",
        "needs about");
    row("run --out a.pfqi --env cartpole --judge oracle", "--judge oracle: Must be");
    row("resume bad.toml", "not a PFQI result");
    row("merge bad.toml --out a.pfqi", "not a PFQI result");
    row("report none.pfqi", "No such file");
    row("report bad.toml", "not a PFQI result");
  }

  void badInput() {
    QFETCH(QString, cause);
    std::ofstream(pathOf("bad.toml")) << "task = 'cartpole'\ntress = 5\n";
    const Outcome outcome = pfqi(QTest::currentDataTag());
    QVERIFY2(outcome.err.contains(cause), qPrintable(outcome.err));
    QCOMPARE(outcome.err.count('\n'), 1);
    QCOMPARE(outcome.out, "");
    QCOMPARE(outcome.status, 2);
    QCOMPARE(QDir(folder_->path()).entryList(QDir::Files), QStringList{"bad.toml"});
  }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
