// The user's own simulator, through the command line.

#include <csignal>
#include <fstream>

#include <QThread>

#include "core/store/result_file.hpp"
#include "envs/tasks.hpp"
#include "tests/support/program.hpp"

namespace pfqi {
namespace {

/// Every default that depends on the simulator's speed is given.
const QString briefly =
    " --k 1,4 --runs 1 --episodes 40 --sampling-persistence 4 --iterations 32 --trees 5 "
    "--checkpoints 4 "
    "--evaluation-episodes 4 --final-episodes 24 --pair-episodes 4 --judge-episodes 24 --force ";

QString commandOf(const QString& fault) {
  return "python3 '" PFQI_SOURCE "/tests/support/odd_tank.py' " + fault;
}

QString tank(const QString& fault = "none") {
  return " --simulator \"" + commandOf(fault) + "\" ";
}

}  // namespace

class OwnSimulatorTest : public QObject, test::InFolder {
  Q_OBJECT

  void write(const QString& name, const QString& text = {}) const {
    std::ofstream(pathOf(name)) << text.toStdString();
  }

  [[nodiscard]] QJsonDocument inspect(const QString& flags) const {
    return QJsonDocument::fromJson(pfqi("inspect --json " + flags).out.toUtf8());
  }

  [[nodiscard]] bool hasCheckpoint() const {
    return exists(pathOf("a.pfqi")) &&
           !readResult(pathOf("a.pfqi"), builtInTasks()).results.checkpoints().empty();
  }

  [[nodiscard]] int livingChildren() const {
    return static_cast<int>(
        std::ranges::count_if(bytesOf("started").simplified().split(' '), [](const QByteArray& id) {
          std::string status;
          std::getline(std::ifstream("/proc/" + id.toStdString() + "/stat"), status);
          return !status.empty() && status.find(") Z") == std::string::npos;
        }));
  }

  /// Until it has a checkpoint, and far more to do.
  void startLong(QProcess& process, const QString& fault) const {
    start(process,
          "run --k 1,2 --runs 1 --episodes 40 --iterations 600 --checkpoints 200 --trees 2 "
          "--threads 2 "
          "--simulator-timeout 3 --out a.pfqi" +
              tank(fault));
    QTRY_VERIFY_WITH_TIMEOUT(hasCheckpoint(), 60'000);
  }

 private Q_SLOTS:
  void init() { enterNewFolder(); }

  void itIsLearnedAlikeOnAnyThreadsWhateverItPrints() {
    succeed("run --threads 1 --out a.pfqi" + tank() + briefly);
    QCOMPARE(bytesOf("started").count('\n'), 1);
    QTRY_COMPARE(livingChildren(), 0);
    const QJsonDocument json = report("a.pfqi");
    const QJsonValue advice = json["recommendation"];
    QCOMPARE(advice["verdict"], "adopt");
    QCOMPARE(advice["judge"], "simulator");
    QCOMPARE(advice["frequency_hz"], 0.5);
    QCOMPARE_GT(advice["return"]["mean"].toDouble(),
                advice["baseline_return"]["mean"].toDouble() / 3);

    succeed("run --threads 3 --out b.pfqi" + tank("chatty") + briefly);
    QCOMPARE_LE(bytesOf("started").count('\n'), 1 + std::max(3, QThread::idealThreadCount()));
    QCOMPARE(report("b.pfqi"), json);
  }

  void oneThatSeedsAGlobalGeneratorStillRepeats() {
    succeed("run --threads 1 --out a.pfqi" + tank("global") + briefly);
    succeed("run --threads 3 --out b.pfqi" + tank("global") + briefly);
    QCOMPARE(report("b.pfqi"), report("a.pfqi"));
  }

  void oneThatIgnoresItsSeedIsNoticed() {
    succeed("run --out a.pfqi" + tank("unseeded") + briefly);
    QVERIFY(report("a.pfqi")["notes"][0].toString().contains("ignores its seed"));
    succeed("resume a.pfqi --k 2 --trust");
  }

  void itsOwnTimeLimitIsNotTerminal() {
    succeed("run --out a.pfqi" + tank("brief") + briefly);
    succeed("export a.pfqi --what batch --out batch.csv");
    const QJsonDocument batch = inspect("batch.csv");
    QCOMPARE_LE(batch["terminals"].toInt(), 3);
    QCOMPARE_LE(batch["transitions"].toInt(), 40 * 7);
    QCOMPARE_GT(batch["transitions"].toInt(), 37 * 7);
  }

  void formulasGiveItsRewardAndEnds() {
    refuse("inspect" + tank("rewardless"), "give the reward as a formula");
    refuse("inspect --reward=-levle" + tank("rewardless"), "level");
    refuse("inspect --reward prev(level)" + tank("rewardless"), "reads only the state");
    succeed("run --out a.pfqi" + tank() + briefly);
    succeed("run --out b.pfqi --reward \"next(level) > 2 ? -50 : -abs(next(level) - 1)\"" +
            tank("rewardless") + briefly);
    QCOMPARE(report("b.pfqi")["arms"], report("a.pfqi")["arms"]);
    QVERIFY(pfqi("inspect --reward 7*(action>=0) --ends next(level)>0" + tank())
                .out.contains("ran for 1 step, earned 7, and ended for good"));
  }

  void aFaultIsExplainedAndLosesNoCheckpoint_data() {
    QTest::addColumn<QString>("fault");
    QTest::addColumn<QString>("cause");
    for (const auto& [fault, cause] : {std::pair("raises", "ValueError: the pump is on fire"),
                                       {"crashes", "It crashed: Aborted"},
                                       {"hangs", "no answer in 3 s"},
                                       {"nan", "not a finite number"},
                                       {"shape", "3 state values where 2 were due"},
                                       {"nonsense", "the protocol does not have"}}) {
      QTest::newRow(fault) << fault << cause;
    }
  }
  void aFaultIsExplainedAndLosesNoCheckpoint() {
    QFETCH(QString, fault);
    QFETCH(QString, cause);
    QProcess process;
    startLong(process, fault);
    write("now");
    const test::Outcome outcome = test::finish(process);
    QVERIFY2(
        outcome.status == 2 && outcome.err.contains(cause) && outcome.err.contains("last words"),
        qPrintable(outcome.err));
    QVERIFY(hasCheckpoint());
    QTRY_COMPARE(livingChildren(), 0);
  }

  void whatCannotStartIsNamed() {
    refuse("inspect --simulator no-such-program", "no such program");
    refuse("inspect --gym CartPole-v1 --python /no/python", "no such program or interpreter");
    refuse("inspect --simulator true", "ended, with status 0");
    refuse("inspect --simulator true --gym CartPole-v1", "Name one simulator");
    refuse("run --env cartpole --simulator true --out a.pfqi", "Has no meaning");
    write("bare", "#!/bin/sh\nexec python3 -S -I \"$@\"");
    permissions(pathOf("bare"), std::filesystem::perms::owner_all);
    refuse("inspect --gym CartPole-v1 --python ./bare", "has no package gymnasium");
    refuse("inspect --fmu a.fmu --python ./bare", "has no package fmpy");
  }

  void nothingOutlivesAKillOrAStop() {
    for (const int signal : {SIGKILL, SIGINT}) {
      enterNewFolder();
      QProcess process;
      startLong(process, "busy");
      write("now");
      QTest::qWait(200);
      QCOMPARE_GE(livingChildren(), 2);
      kill(static_cast<pid_t>(process.processId()), signal);
      QVERIFY(!test::finish(process).err.contains("no answer"));
      QTRY_COMPARE(livingChildren(), 0);
    }
  }

  void aFileRunsNothingUntilItIsTrusted() {
    succeed("run --out a.pfqi" + tank() + briefly);
    succeed("export a.pfqi --out a.toml");
    std::filesystem::remove(pathOf("started"));
    write("states.csv", "level,inflow\n0.5,0\n1.5,0.1\n");
    write("python.toml", "python = './evil'");
    refuse("run a.toml --out b.pfqi", "would run the command " + commandOf("none"));
    refuse("run python.toml --gym CartPole-v1 --out b.pfqi", "with ./evil");
    const QString actions = pfqi("predict a.pfqi --states states.csv").out;
    QVERIFY2(actions.contains("\non,") && actions.contains("\noff,"), qPrintable(actions));
    for (const QString out : {"a.h", "a.st", "a.hpp", "a.onnx", "batch.csv --what batch"}) {
      succeed("export a.pfqi --out " + out);
    }
    QVERIFY(bytesOf("a.h").contains("unchecked"));
    QCOMPARE(report("a.pfqi")["recommendation"]["verdict"], "adopt");
    QVERIFY(!exists(pathOf("started")));

    succeed("export a.pfqi --force --trust --out a.h");
    QVERIFY(!bytesOf("a.h").contains("unchecked"));
    succeed("run a.toml --trust --out b.pfqi");
    QCOMPARE(report("b.pfqi"), report("a.pfqi"));
  }

  void learningGoesOnWithoutItAndJudgingWithIt() {
    succeed("run --out whole.pfqi" + tank() + QString(briefly).replace("1,4", "1,2,4"));
    succeed("run --out a.pfqi" + tank() + briefly);
    std::filesystem::remove(pathOf("started"));
    succeed("resume a.pfqi --k 2");
    QVERIFY(!exists(pathOf("started")));
    const QJsonDocument whole = report("whole.pfqi");
    QCOMPARE(report("a.pfqi")["arms"][1]["estimated_return"], whole["arms"][1]["estimated_return"]);
    QCOMPARE(report("a.pfqi")["provisional"], true);

    refuse("resume a.pfqi" + tank("changed"), "no longer behaves");
    succeed("resume a.pfqi" + tank("chatty"));
    QCOMPARE(report("a.pfqi")["arms"], whole["arms"]);
    QCOMPARE(report("a.pfqi")["recommendation"], whole["recommendation"]);
    refuse("resume a.pfqi --runs 2", "simulator must be started");
  }

  void itJudgesALogAndTakesStudiesAndShards() {
    const QString twice = QString(briefly).replace("--runs 1", "--runs 2");
    succeed("run --out a.pfqi" + tank() + twice);
    succeed("run --shard 0/2 --out 0.pfqi" + tank() + twice);
    succeed("run --shard 1/2 --out 1.pfqi" + tank() + twice);
    succeed("merge 0.pfqi 1.pfqi --out merged.pfqi");
    QCOMPARE(report("merged.pfqi")["arms"], report("a.pfqi")["arms"]);
    succeed("resume merged.pfqi --k 2");

    succeed("export a.pfqi --what batch --out log.csv");
    succeed(
        "run --data log.csv --k 1,4 --runs 1 --iterations 32 --trees 5 --checkpoints 2 --out "
        "log.pfqi" +
        tank());
    QCOMPARE(report("log.pfqi")["recommendation"]["judge"], "simulator");
    QCOMPARE(report("log.pfqi")["recommendation"]["verdict"], "adopt");

    succeed("run \"" PFQI_SOURCE
            "/resources/studies/exploration.toml\" --k 1,8 --runs 1 --episodes 20 --iterations 16 "
            "--trees 3 --checkpoints 1 --out study.pfqi" +
            tank("brief"));
    QVERIFY(!report("study.pfqi")["figures"].toObject().empty());
  }

  void theBridgeTakesEachKindOfSpace() {
    const QString python = qEnvironmentVariable("PFQI_PYTHON");
    if (python.isEmpty()) {
      QSKIP("PFQI_PYTHON names no interpreter with Gymnasium.");
    }
    const QString odd =
        " --python " + python + " --gym \"" PFQI_SOURCE "/tests/support/odd_spaces.py:";
    const QJsonDocument json = inspect(odd + "Nested\" --gym-args limit=9");
    QCOMPARE(json["state_names"], (QJsonArray{"mode", "place0", "place1"}));
    QCOMPARE(json["actions"], (QJsonArray{"-1", "0", "1"}));
    QCOMPARE(json["horizon"], 9);
    QCOMPARE(json["step_seconds"], 0.25);
    QCOMPARE(inspect(odd + "switches\"")["actions"],
             (QJsonArray{"[5 0]", "[5 1]", "[6 0]", "[6 1]"}));
    QCOMPARE(inspect(odd + "valve\" --action-bins 3")["actions"], (QJsonArray{"-0.4", "0", "0.4"}));
    refuse("inspect" + odd + "camera\"", "is an image");
    refuse("inspect" + odd + "Nested\" --gym-args limit=exit()", "must be Python literals");
    refuse("inspect" + odd + "Nested\" --gym-args size=2", "It raised TypeError");
    refuse("inspect --gym NoSuch-v0 --python " + python, "NoSuch");
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::OwnSimulatorTest)
#include "own_simulator_test.moc"
