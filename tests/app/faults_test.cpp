// Whatever else goes wrong, no result is lost, and no two sets of data are mixed.

#include <cerrno>

#include <SQLiteCpp/Database.h>

#include "core/store/result_file.hpp"
#include "envs/tasks.hpp"
#include "tests/support/program.hpp"

namespace pfqi {
namespace {

using test::Outcome;

const QString small = "run --env cartpole --k 1,4 --runs 2 --episodes 20 --iterations 8 --trees 3 ";

}  // namespace

class FaultsTest : public QObject, test::InFolder {
  Q_OBJECT

  [[nodiscard]] QStringList files() const { return QDir(folder_->path()).entryList(QDir::Files); }

 private Q_SLOTS:
  void init() { enterNewFolder(); }

  void forceSparesAFileThatATrainingHolds() {
    succeed(small + "--shard 0/2 --out 0.pfqi");
    succeed(small + "--shard 1/2 --out 1.pfqi");
    const Problem problem = readResult(pathOf("0.pfqi"), builtInTasks()).problem;
    for (const auto& [command, held] :
         std::initializer_list<std::pair<QString, QString>>{{small, "run.pfqi"},
                                                            {"merge 0.pfqi 1.pfqi", "merge.pfqi"},
                                                            {"export 0.pfqi", "export.csv"}}) {
      const QString arguments = command + " --force --out " + held;
      {
        ResultWriter training(pathOf(held), problem, IfExists::Refuse);
        const QByteArray before = bytesOf(held);
        refuse(arguments, "Another training is writing it");
        QVERIFY(bytesOf(held) == before);
        training.append({.notes = {{"Still here."}}});
        QCOMPARE(report(held)["notes"], QJsonArray{"Still here."});
      }
      succeed(arguments);
    }
    QCOMPARE(files().size(), 5);
  }

  void anotherBatchIsNeverMixedIn_data() {
    QTest::addColumn<int>("run");
    QTest::addColumn<QString>("arguments");
    QTest::newRow("more runs") << 0 << "resume a.pfqi --runs 3";
    QTest::newRow("another k") << 0 << "resume a.pfqi --k 2";
    QTest::newRow("another k, and a later run differs") << 1 << "resume a.pfqi --k 2";
    QTest::newRow("the batch") << 0 << "export a.pfqi --what batch --out batch.csv";
  }
  void anotherBatchIsNeverMixedIn() {
    QFETCH(int, run);
    QFETCH(QString, arguments);
    succeed(small + "--out a.pfqi");
    QCOMPARE(SQLite::Database(pathOf("a.pfqi"), SQLite::OPEN_READWRITE)
                 .exec("UPDATE batches SET fingerprint = ~fingerprint WHERE run = " +
                       std::to_string(run)),
             1);
    const QByteArray before = bytesOf("a.pfqi");
    refuse(arguments, QString("no longer gives the batch that run %1 learned from").arg(run + 1));
    QVERIFY(bytesOf("a.pfqi") == before);
    QCOMPARE(files(), QStringList{"a.pfqi"});
  }

  void aNoteIsToldOnce() {
    const QString run =
        "pfqi run --env mountain-car --k 1 --runs 1 --episodes 4 --horizon 30 --iterations 2 "
        "--trees 2 --force --out noted.pfqi";
    QCOMPARE(shell(run + " 2>&1").out.count("nothing to learn"), 1);
    QCOMPARE(shell(run).out.count("nothing to learn"), 1);
  }

  void closedStreamsDamageNothing() {
    // Its batches have no signal, so there are notes to tell while the result is open.
    const QString run =
        "run --env mountain-car --k 1,4 --runs 2 --episodes 4 --horizon 30 --iterations 8 --trees "
        "2 --force --out ";
    QVERIFY(pfqi(run + "whole.pfqi").err.contains("Note: "));
    for (const auto& [closed, status] : std::initializer_list<std::pair<QString, int>>{
             {"<&-", 0}, {"2>&-", 0}, {">&-", 1}, {"<&- >&- 2>&-", 1}}) {
      std::filesystem::remove(pathOf("a.pfqi"));
      QCOMPARE(shell("pfqi " + run + "a.pfqi " + closed).status, status);
      QCOMPARE(report("a.pfqi"), report("whole.pfqi"));
      QCOMPARE(shell("pfqi report none.pfqi " + closed).status, 2);
    }
    QVERIFY(shell("pfqi report a.pfqi >&-").err.contains("Cannot write to standard output"));
  }

  void aFileSystemWithoutLocksIsNamed_data() {
    QTest::addColumn<int>("error");
    QTest::newRow("ENOLCK") << ENOLCK;
    QTest::newRow("ENOSYS") << ENOSYS;
  }
  void aFileSystemWithoutLocksIsNamed() {
    QFETCH(int, error);
    succeed(small + "--out a.pfqi");
    const QByteArray before = bytesOf("a.pfqi");
    for (const QString& arguments :
         QStringList{"report a.pfqi", "resume a.pfqi --runs 3", small + "--out b.pfqi",
                     small + "--force --out a.pfqi"}) {
      const Outcome outcome = shell(QString("PFQI_LOCK_ERROR=%1 LD_PRELOAD='%2' pfqi %3")
                                        .arg(error)
                                        .arg(PFQI_NO_LOCKS, arguments));
      QVERIFY2(outcome.status == 2 && outcome.err.contains("file system has no file locks"),
               qPrintable(outcome.err));
    }
    QVERIFY(bytesOf("a.pfqi") == before);
    QCOMPARE(files(), QStringList{"a.pfqi"});
  }

  void aResultOpensWithoutItsTask_data() {
    QTest::addColumn<QString>("judge");
    QTest::newRow("simulator") << "auto";
    QTest::newRow("twin") << "twin";
  }

  void aResultOpensWithoutItsTask() {
    QFETCH(QString, judge);
    succeed(small + "--out a.pfqi --judge " + judge);
    QCOMPARE(
        shell("printf 'position,velocity,angle,angular_velocity\\n0,0,0.1,0\\n' > s.csv").status,
        0);
    const QString predicted = pfqi("predict a.pfqi --states s.csv").out;
    QVERIFY(predicted.startsWith("action,q_left,q_right\n"));
    const QJsonDocument before = report("a.pfqi");

    SQLite::Database(pathOf("a.pfqi"), SQLite::OPEN_READWRITE)
        .exec("UPDATE properties SET value = replace(value, 'cartpole', 'unicycle')");
    QJsonObject expected = before.object();
    expected["task"] = "unicycle";
    QCOMPARE(report("a.pfqi").object(), expected);
    QCOMPARE(pfqi("predict a.pfqi --states s.csv").out, predicted);
    succeed("export a.pfqi --k 4 --out a.hpp");

    const QByteArray bytes = bytesOf("a.pfqi");
    refuse("resume a.pfqi --runs 3", "no simulator of \"unicycle\"");
    QVERIFY(bytesOf("a.pfqi") == bytes);
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::FaultsTest)
#include "faults_test.moc"
