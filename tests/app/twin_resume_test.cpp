// However a training in a twin is interrupted or divided, it ends with the same report.

#include <SQLiteCpp/Database.h>

#include "core/run/training.hpp"
#include "tests/support/log_runs.hpp"
#include "tests/support/train.hpp"

namespace pfqi {

using namespace test;

class TwinResumeTest : public QObject, WithLog {
  Q_OBJECT

  // Learning and judging last long enough to be interrupted.
  const QString run_ =
      "run --data log.csv --gamma 0.9 --iterations 32 --checkpoints 8 --trees 4 "
      "--imagined-episodes 150 --judge-episodes 1500 --force ";
  const QString all_ = run_ + "--k 1,2,4 --runs 2 ";
  QJsonDocument whole_;

  void verifyResumesToTheWhole(const QString& flags = {}) const {
    succeed("resume cut.pfqi " + flags);
    QCOMPARE(report("cut.pfqi"), whole_);
  }

  /// Of "cut.pfqi", or 0 if that is absent or busy.
  [[nodiscard]] int rowsIn(const std::string& table) const {
    try {
      return SQLite::Database(pathOf("cut.pfqi")).execAndGet("SELECT count(*) FROM " + table);
    } catch (const SQLite::Exception&) {
      return 0;
    }
  }

 private Q_SLOTS:
  void initTestCase() {
    enterNewFolder();
    writeLog(record(room(), exploring(thermostat()), {.rows = 600}));
    succeed(all_ + "--threads 3 --out whole.pfqi");
    whole_ = report("whole.pfqi");
    QCOMPARE(whole_["learned_from"], "twin");
    QCOMPARE(whole_["recommendation"]["judge"], "twin");
  }

  void init() { std::filesystem::remove(pathOf("cut.pfqi")); }

  void oneThreadGivesTheSameReport() {
    succeed(all_ + "--threads 1 --out cut.pfqi");
    QCOMPARE(report("cut.pfqi"), whole_);
  }

  void aStopInEachPhaseChangesNothing() {
    const Problem whole = readResult(pathOf("whole.pfqi"), {}).problem;
    for (const Phase phase : {Phase::FittingTwin, Phase::Learning, Phase::Judging}) {
      Training training(resolve(whole.subject, whole.experiment),
                        {.resultPath = pathOf("cut.pfqi"), .resumes = phase != Phase::FittingTwin});
      TrainingUpdate update;
      while (!update.ended()) {
        const bool reached =
            phase == Phase::Learning ? !update.checkpoints.empty() : update.progress.phase == phase;
        if (reached || phase == Phase::FittingTwin) {
          training.stop();
        }
        update = training.takeUpdate(std::chrono::milliseconds(1));
      }
      QVERIFY(!update.error);
      const StoredResult cut = readResult(pathOf("cut.pfqi"), {});
      QVERIFY(cut.problem.twins || cut.results.checkpoints().empty());
      succeed("report cut.pfqi");
    }
    verifyResumesToTheWhole();
  }

  void aKillInEachPhaseChangesNothing() {
    const Problem whole = readResult(pathOf("whole.pfqi"), {}).problem;
    ResultWriter(pathOf("cut.pfqi"), resolve(whole.subject, whole.experiment), IfExists::Refuse)
        .append({});
    for (const char* awaited : {"arms", "metrics", "scores"}) {
      QProcess process;
      start(process, "resume cut.pfqi");
      while (!process.waitForFinished(50) && process.state() != QProcess::NotRunning &&
             rowsIn(awaited) == 0) {
      }
      process.kill();
      process.waitForFinished();
      succeed("report cut.pfqi");
    }
    verifyResumesToTheWhole();
  }

  void addedRunsAndPersistencesAreThoseOfTheWhole() {
    succeed(run_ + "--k 1,4 --runs 1 --out cut.pfqi");
    verifyResumesToTheWhole("--k 2 --runs 2");
  }

  void mergedShardsAreTheWhole() {
    succeed(all_ + "--shard 0/2 --out 0.pfqi");
    succeed(all_ + "--shard 1/2 --out 1.pfqi");
    succeed("merge 1.pfqi 0.pfqi --out cut.pfqi");
    QCOMPARE(report("cut.pfqi"), whole_);
  }

  void anotherJudgeLeavesImaginedPoliciesAsTheyAre() {
    copyResult(pathOf("whole.pfqi"), pathOf("cut.pfqi"));
    succeed("resume cut.pfqi --judge index");
    const QJsonDocument json = report("cut.pfqi");
    QCOMPARE(json["recommendation"]["judge"], "index");
    QCOMPARE(json["recommendation"]["verdict"], "unproven");
    QCOMPARE(json["learned_from"], "twin");
    QCOMPARE(json["arms"], whole_["arms"]);
    verifyResumesToTheWhole("--judge auto");
  }

  void aTwinThatJudgesAfterwardsLeavesThePoliciesLearningFromTheLog() {
    succeed(hasty + "--k 1,2 --runs 1 --learn-from log --out log.pfqi");
    succeed(hasty + "--k 1 --runs 1 --judge index --out cut.pfqi");
    succeed("resume cut.pfqi --judge twin --k 2");
    const QJsonDocument json = report("cut.pfqi");
    const QJsonDocument expected = report("log.pfqi");
    QCOMPARE(json["learned_from"], "log");
    QCOMPARE(json["recommendation"], expected["recommendation"]);
    for (const int arm : {0, 1}) {
      QCOMPARE(json["arms"][arm]["estimated_return"], expected["arms"][arm]["estimated_return"]);
    }
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::TwinResumeTest)
#include "twin_resume_test.moc"
