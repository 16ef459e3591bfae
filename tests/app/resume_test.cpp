// However a training is interrupted or divided, it ends with the same numbers.

#include <csignal>

#include <QElapsedTimer>
#include <QThread>

#include <SQLiteCpp/Database.h>

#include "core/store/result_file.hpp"
#include "envs/tasks.hpp"
#include "tests/support/program.hpp"

namespace pfqi {
namespace {

using test::Outcome;

const QString forest =
    "run --env cartpole --k 1,3,8 --runs 4 --episodes 60 --iterations 96 --trees 20 --regrow-every "
    "4 ";
const QString small = "run --env cartpole --runs 3 --episodes 20 --iterations 16 --trees 3 ";
const QString brief =
    "run --env mountain-car --k 1,4 --runs 5 --episodes 4 --horizon 30 --iterations 8 --trees 2 ";

}  // namespace

class ResumeTest : public QObject, test::InFolder {
  Q_OBJECT

  /// Every number, note and final policy, and the advice.
  [[nodiscard]] auto contentsOf(const QString& name) const {
    const StoredResult stored = readResult(pathOf(name), builtInTasks());
    std::vector<std::vector<std::uint8_t>> policies;
    for (const StoredPolicy& policy : readLearning(pathOf(name)).policies) {
      policies.push_back(policy.bytes);
    }
    return std::tuple(stored.results.checkpoints(), stored.results.baselineReturns(), stored.notes,
                      policies, stored.results.advice());
  }

  [[nodiscard]] std::size_t checkpointsIn(const QString& name) const {
    return exists(pathOf(name)) ? std::get<0>(contentsOf(name)).size() : 0;
  }

  /// Starts or resumes "cut.pfqi", and says whether the signal came before it had finished.
  [[nodiscard]] bool interrupt(const QString& run, int signal, int milliseconds) const {
    QProcess process;
    start(process, exists(pathOf("cut.pfqi")) ? "resume cut.pfqi" : run + "--out cut.pfqi");
    if (process.waitForFinished(milliseconds)) {
      return false;
    }
    kill(static_cast<pid_t>(process.processId()), signal);
    return test::finish(process).status != 0;
  }

 private Q_SLOTS:
  void init() { enterNewFolder(); }

  void killsAtRandomMomentsChangeNoNumber_data() {
    QTest::addColumn<QString>("run");
    QTest::addColumn<int>("kills");
    QTest::newRow("forest") << forest << 26;
    QTest::newRow("network")
        << "run --env cartpole --regressor mlp --k 1,4 --runs 2 --iterations 48 " << 8;
    QTest::newRow("study") << forest + "--study exploration " << 8;
    QTest::newRow("options") << "run --env inventory --runs 2 --iterations 12 --states 960 " << 8;
  }

  void killsAtRandomMomentsChangeNoNumber() {
    QFETCH(QString, run);
    QFETCH(int, kills);
    QElapsedTimer clock;
    clock.start();
    succeed(run + "--out whole.pfqi");
    // The moments follow the machine's pace, but no check does.
    const auto longest = static_cast<int>(std::min<qint64>(clock.elapsed() / 2, 700));
    const auto expected = contentsOf("whole.pfqi");

    RandomStream random({.seed = kills});
    while (kills > 0) {
      std::filesystem::remove(pathOf("cut.pfqi"));
      for (std::size_t before = 0; kills > 0 && interrupt(run, SIGKILL, 1 + random.below(longest));
           --kills) {
        const std::size_t now = checkpointsIn("cut.pfqi");
        QCOMPARE_GE(now, std::exchange(before, now));
      }
      succeed(exists(pathOf("cut.pfqi")) ? "resume cut.pfqi" : run + "--out cut.pfqi");
      QVERIFY(contentsOf("cut.pfqi") == expected);
    }
  }

  void aStopOrAFullDiskLosesNoCheckpoint() {
    succeed(forest + "--out whole.pfqi");
    // Past the limit, a write fails as it does on a full disk.
    const Outcome full = shell("trap '' XFSZ; ulimit -f 1400; pfqi " + forest + "--out cut.pfqi");
    QVERIFY2(full.status == 1 && full.err.contains("Cannot write"), qPrintable(full.err));
    QCOMPARE_LT(checkpointsIn("cut.pfqi"), checkpointsIn("whole.pfqi"));
    (void)interrupt(forest, SIGINT, 250);
    succeed("resume cut.pfqi");
    QVERIFY(contentsOf("cut.pfqi") == contentsOf("whole.pfqi"));
  }

  void aResultInTrainingIsNotResumedTwice() {
    QProcess process;
    start(process, "run --env cartpole --runs 1000 --out a.pfqi");
    QTRY_VERIFY_WITH_TIMEOUT(checkpointsIn("a.pfqi") > 0, 60'000);
    refuse("resume a.pfqi", "Another training is writing it");
    process.kill();
    process.waitForFinished();
  }

  void addedRunsAndPersistencesAreThoseOfTheWholeExperiment() {
    const QString run =
        "run --env cartpole --episodes 20 --iterations 16 --trees 3 --pair-episodes 0 ";
    for (const QString study : {"none", "exploration"}) {
      const QString own = study == "none"
                              ? run
                              : QString(run).remove("--pair-episodes 0 ") + "--study exploration ";
      succeed(own + "--k 1,2,4,8 --runs 3 --force --out whole.pfqi");
      succeed(own + "--k 2,8 --runs 2 --force --out grown.pfqi");
      succeed("resume grown.pfqi --k 1,4 --runs 3");
      QVERIFY(contentsOf("grown.pfqi") == contentsOf("whole.pfqi"));
    }
    refuse("resume grown.pfqi --runs 2", "has 3 already");
  }

  void anAddedPersistenceGivesTheReportOfTheWholeExperiment() {
    for (const QString judge : {"simulator", "index"}) {
      const QString run = small + "--force --judge " + judge;
      succeed(run + " --k 1,2,4 --out whole.pfqi");
      succeed(run + " --k 1,4 --out grown.pfqi");
      succeed("resume grown.pfqi --k 2");
      QCOMPARE(report("grown.pfqi")["arms"][0]["returns_at"].toObject().keys(),
               (QStringList{"1", "2", "4"}));
      QCOMPARE(report("grown.pfqi")["recommendation"]["judge"], judge);
      QCOMPARE(report("grown.pfqi"), report("whole.pfqi"));
      QVERIFY(contentsOf("grown.pfqi") == contentsOf("whole.pfqi"));
    }
  }

  void judgingThatWasCutShortGoesOnToTheSameAdvice() {
    succeed(small + "--k 1,2,4 --out whole.pfqi");
    for (const char* lost : {"0", "fresh OR episode >= 16", "1"}) {
      copyResult(pathOf("whole.pfqi"), pathOf("cut.pfqi"));
      SQLite::Database(pathOf("cut.pfqi"), SQLite::OPEN_READWRITE)
          .exec(std::string(
                    "DELETE FROM properties WHERE name = 'advice'; DELETE FROM scores WHERE ") +
                lost);
      QCOMPARE(report("cut.pfqi")["provisional"], true);
      succeed("resume cut.pfqi");
      QCOMPARE(report("cut.pfqi"), report("whole.pfqi"));
      QVERIFY(readScores(pathOf("cut.pfqi")) == readScores(pathOf("whole.pfqi")));
    }
  }

  void theJudgeCanBeChangedAfterwards() {
    succeed(small + "--k 1,4 --out judged.pfqi --judge simulator");
    succeed(small + "--k 1,4 --out index.pfqi --judge index");
    copyResult(pathOf("index.pfqi"), pathOf("a.pfqi"));
    succeed("resume a.pfqi --judge simulator");
    QCOMPARE(report("a.pfqi"), report("judged.pfqi"));
    succeed("resume a.pfqi --judge index");
    QCOMPARE(report("a.pfqi"), report("index.pfqi"));
  }

  void mergedShardsGiveOneMachinesAdvice() {
    for (const QString judge : {"simulator", "index"}) {
      const QString run = small + "--k 1,4 --force --judge " + judge;
      succeed(run + " --out whole.pfqi");
      succeed(run + " --shard 0/2 --out 0.pfqi");
      succeed(run + " --shard 1/2 --out 1.pfqi");
      succeed("merge 1.pfqi 0.pfqi --force --out merged.pfqi");
      QCOMPARE(report("merged.pfqi")["recommendation"]["judge"], judge);
      QCOMPARE(report("merged.pfqi"), report("whole.pfqi"));
      QVERIFY(readFingerprints(pathOf("merged.pfqi")) == readFingerprints(pathOf("whole.pfqi")));
    }
  }

  void mergedShardsAreOneMachinesResult() {
    succeed(brief + "--out whole.pfqi");
    for (const QString shard : {"0", "1", "2"}) {
      succeed(brief + QString("--shard %1/3 --out %1.pfqi").arg(shard));
    }
    QVERIFY(pfqi("report 1.pfqi").out.contains("This is shard 1/3, finished."));
    succeed("resume 1.pfqi");
    succeed("merge 2.pfqi 0.pfqi 1.pfqi --out merged.pfqi");
    QCOMPARE_GE(std::get<2>(contentsOf("whole.pfqi")).size(), 5U);  // Notes on every run.
    QVERIFY(contentsOf("merged.pfqi") == contentsOf("whole.pfqi"));
    QCOMPARE(pfqi("report merged.pfqi").out, pfqi("report whole.pfqi").out);

    succeed(brief + "--shard 1/3 --seed 2 --out other.pfqi");
    succeed(brief + "--shard 1/2 --out half.pfqi");
    ResultWriter(pathOf("begun.pfqi"), readResult(pathOf("0.pfqi"), builtInTasks()).problem,
                 IfExists::Refuse, {1, 3})
        .append({});
    refuse("merge 1.pfqi --out a.pfqi", "Shards are missing: 0/3, 2/3.");
    refuse("merge 0.pfqi other.pfqi 2.pfqi --out a.pfqi",
           "another experiment than \"0.pfqi\": it has seed = 2");
    refuse("merge 0.pfqi half.pfqi --out a.pfqi", "is shard 1/2");
    refuse("merge 0.pfqi 1.pfqi 1.pfqi --out a.pfqi", "are both shard 1/3");
    refuse("merge 0.pfqi begun.pfqi 2.pfqi --out a.pfqi", "Shard 1/3 has not finished");
    refuse("merge 0.pfqi 1.pfqi 2.pfqi --force --out 0.pfqi", "is an input");
    QVERIFY(!exists(pathOf("a.pfqi")));
  }

  void shardsOfDifferentLogsAreRefused() {
    for (const QString shard : {"0", "1"}) {
      QCOMPARE(shell(QString("printf 's,a,r\\n0,0,1\\n1,1,%1\\n2,0,1\\n' > log.csv; "
                             "pfqi run --data log.csv --runs 2 --shard %1/2 --out %1.pfqi")
                         .arg(shard))
                   .status,
               0);
    }
    refuse("merge 0.pfqi 1.pfqi --out a.pfqi", "it has other data");
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::ResumeTest)
#include "resume_test.moc"
