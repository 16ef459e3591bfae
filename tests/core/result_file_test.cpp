#include "core/store/result_file.hpp"

#include <fstream>
#include <future>
#include <numeric>

#include <QTemporaryDir>
#include <QTest>

#include <SQLiteCpp/Database.h>

#include "core/base/staged_file.hpp"
#include "core/store/format.hpp"
#include "core/store/input_codec.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/train.hpp"

using namespace pfqi;
namespace fs = std::filesystem;

namespace {

Experiment sampleExperiment(int seed = 1) {
  Experiment experiment = findTask(builtInTasks(), "cartpole").preset(Preset::Quick);
  experiment.seed = seed;
  return experiment;
}

Problem sampleProblem(int seed = 1) {
  return test::problemOf(sampleExperiment(seed));
}

Checkpoint sampleCheckpoint(int arm, int iteration) {
  return {arm, 0, iteration, {{std::nullopt, 0.1 * iteration, 1e-300, -2.0}}};
}

Records sampleRecords() {
  return {.checkpoints = {sampleCheckpoint(0, 8), sampleCheckpoint(1, 8)},
          .notes = {{"It's <b>'); DROP TABLE notes; --"}, {"Ünïcode", 1}},
          .states = {{0, 0, 8, {0.1, -2.5}}},
          .policies = {{1, 8, {1, 2, 3}}},
          .baselines = {{{Baseline::Kind::Rule, "k = 2"}, 0, 1.5}, {{.persistence = 2}, 1, -3}},
          .fingerprints = {{{1, 400}, 0xFEDC'BA98'7654'3210}},
          .scores = {{{.choice = {1, 4}}, {0.1, 2}},
                     {{.purpose = Purpose::Confirmation, .choice = {1, 4}}, {3}}}};
}

Advice sampleAdvice() {
  return {
      Verdict::Keep,
      JudgeKind::Simulator,
      {1, 4},
      Estimate{0.1, 1e-13, 128},
      {{{2, 1}, {-1.0 / 3, {}, 1}}, {{1, 4}, {0.1, 1e-13, 128}}},
      {{{Baseline::Kind::Rule, "Stay flat"}, {0, 0.0, 128}}, {{.persistence = 2}, {-7, 2.5, 128}}}};
}

Results resultsIn(const fs::path& path) {
  return readResult(path, builtInTasks()).results;
}

/// The name and bytes of each file.
QMap<QString, QByteArray> contentsOf(const QTemporaryDir& folder) {
  QMap<QString, QByteArray> contents;
  for (const QString& name : QDir(folder.path()).entryList(QDir::Files)) {
    QFile file(folder.filePath(name));
    contents[name] = file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
  }
  return contents;
}

}  // namespace

class ResultFileTest : public QObject {
  Q_OBJECT

  void writeSample() {
    ResultWriter(path_, sampleProblem(), IfExists::Refuse).append(sampleRecords());
  }

  /// Leaves at `crashed` what a kill in the middle of a write to the sample would.
  void crashWhileWriting(const fs::path& crashed) {
    SQLite::Database database(path_, SQLite::OPEN_READWRITE);
    database.exec(
        "BEGIN; DELETE FROM metrics; INSERT INTO notes VALUES (9, zeroblob(5000000), NULL)");
    fs::copy_file(path_, crashed);
    fs::copy_file(journalPath(path_), journalPath(crashed));
  }

  std::optional<QTemporaryDir> folder_;
  fs::path path_;
  fs::path other_;

 private Q_SLOTS:
  void init() {
    folder_.emplace();
    path_ = folder_->filePath("résultat #1?.pfqi").toStdString();
    other_ = folder_->filePath("other.pfqi").toStdString();
  }

  void everythingComesBack() {
    writeSample();
    const StoredResult stored = readResult(path_, builtInTasks());
    QVERIFY(stored.results.experiment() == sampleExperiment());
    QVERIFY(stored.results.history(1, 0) == (Results::RunHistory{{8, sampleCheckpoint(1, 8)}}));
    QVERIFY(stored.problem.spaces == sampleProblem().spaces);
    QVERIFY(stored.notes == sampleRecords().notes);
    QVERIFY(stored.results.baselineReturns() == sampleRecords().baselines);
    QVERIFY(readFingerprints(path_) == sampleRecords().fingerprints);
    QVERIFY(readScores(path_) == sampleRecords().scores);
    const Records learning = readLearning(path_);
    QCOMPARE(learning.states.at(0).numbers, sampleRecords().states[0].numbers);
    QCOMPARE(learning.policies.at(0).bytes, sampleRecords().policies[0].bytes);
    QCOMPARE(learning.policies.at(0).arm, 1);
    QCOMPARE(contentsOf(*folder_).size(), 1);
  }

  void theAdviceLastsUntilTheExperimentGrows() {
    writeSample();
    ResultWriter writer(path_);
    writer.append({.advice = sampleAdvice()});
    Experiment experiment = sampleExperiment();
    writer.extendTo(experiment);
    QVERIFY(resultsIn(path_).advice() == sampleAdvice());

    experiment.persistences.push_back(32);
    writer.extendTo(experiment);
    QVERIFY(!resultsIn(path_).advice());
    QVERIFY(readScores(path_) == sampleRecords().scores);
  }

  void replacedTargetsGiveTheirSpaceBack() {
    std::vector<double> large(format::partBytes / 4 + 1);  // Two parts and a bit.
    std::iota(large.begin(), large.end(), 0.5);
    ResultWriter writer(path_, sampleProblem(), IfExists::Refuse);
    writer.append({{}, {}, {{0, 0, 1, large}, {0, 1, 1, {7}}}, {}});
    writer.append({{sampleCheckpoint(0, 2)}, {}, {{0, 0, 2, large}}, {}});
    const Records learning = readLearning(path_);
    QCOMPARE(learning.states.size(), 2U);
    QCOMPARE(learning.states[0].iteration, 2);
    QVERIFY(learning.states[0].numbers == large);

    writer.append({{sampleCheckpoint(0, 3)}, {}, {}, {{0, 3, {1}}}});
    QCOMPARE(readLearning(path_).states.at(0).run, 1);
    QVERIFY(fs::file_size(path_) < 300'000);
  }

  void failedAppendAddsNothing() {
    ResultWriter writer(path_, sampleProblem(), IfExists::Refuse);
    SQLite::Database(path_, SQLite::OPEN_READWRITE)
        .exec(
            "CREATE TRIGGER fail BEFORE INSERT ON model_parts BEGIN SELECT RAISE(ABORT, 'full'); "
            "END");
    QVERIFY_THROWS_EXCEPTION(std::runtime_error, writer.append(sampleRecords()));
    QVERIFY(resultsIn(path_).history(0, 0).empty());
  }

  void onlyOneOfRacingWritersWins() {
    std::vector<std::future<QString>> attempts(6);
    for (auto& attempt : attempts) {
      attempt =
          std::async(std::launch::async, [&] { return inputErrorOf([&] { writeSample(); }); });
    }
    const auto refused = std::ranges::count_if(
        attempts, [](auto& attempt) { return attempt.get().contains("already exists"); });
    QCOMPARE(refused, 5);
    QCOMPARE(resultsIn(path_).history(0, 0).size(), 1U);
    QCOMPARE(contentsOf(*folder_).size(), 1);
  }

  void failedWritesChangeNothing() {
    // The name is legal, but leaves no room for a suffix.
    path_.replace_filename(std::string(250, 'x'));
    std::ofstream(path_) << "precious";
    const auto before = contentsOf(*folder_);
    const auto replace = [](const fs::path& path) {
      const ResultWriter writer(path, sampleProblem(), IfExists::Replace);
    };
    VERIFY_REFUSED(replace(path_), "too long");
    VERIFY_REFUSED(replace(other_ / "a.pfqi"), "No such file or directory");
    VERIFY_REFUSED(replace(path_.parent_path()), "is a folder");
    VERIFY_REFUSED(copyResult(other_, path_), "No such file or directory");
    QCOMPARE(contentsOf(*folder_), before);
  }

  void crashedFileReadsAsBeforeAndStaysUntouched() {
    writeSample();
    crashWhileWriting(other_);
    const auto before = contentsOf(*folder_);
    QCOMPARE(resultsIn(other_).history(0, 0).size(), 1U);
    QCOMPARE(readLearning(other_).policies.size(), 1U);
    QCOMPARE(contentsOf(*folder_), before);
  }

  void staleJournalDoesNotReachTheReplacement() {
    writeSample();
    crashWhileWriting(other_);
    ResultWriter(other_, sampleProblem(2), IfExists::Replace).append({});
    QCOMPARE(resultsIn(other_).experiment().seed, 2);
    QVERIFY(resultsIn(other_).history(0, 0).empty());
  }

  void readersSeeWholeAppends() {
    constexpr int appends = 40;
    ResultWriter writer(path_, sampleProblem(), IfExists::Refuse);
    auto writing = std::async(std::launch::async, [&] {
      for (int iteration = 1; iteration <= appends; ++iteration) {
        writer.append({{sampleCheckpoint(0, iteration)}, {{std::to_string(iteration)}}});
      }
    });
    for (int copies = 0; copies < 10; ++copies) {
      copyResult(path_, path_);
      copyResult(path_, other_);
      for (const fs::path& path : {path_, other_}) {
        const StoredResult stored = readResult(path, builtInTasks());
        QCOMPARE(stored.results.history(0, 0).size(), stored.notes.size());
      }
    }
    writing.get();
    copyResult(path_, other_);
    QCOMPARE(std::ssize(resultsIn(other_).history(0, 0)), appends);
  }

  void aSecondWriterIsRefused() {
    writeSample();
    const auto before = contentsOf(*folder_);
    {
      const ResultWriter first(path_);
      VERIFY_REFUSED(ResultWriter(path_), "Another training is writing it");
    }
    VERIFY_REFUSED(ResultWriter(path_).extendTo(sampleExperiment(2)), "only be given more");
    QCOMPARE(contentsOf(*folder_), before);
  }

  void deeplyNestedModelsAreDamage() {
    const std::vector<std::uint8_t> arraysWithinArrays(1'000'000, 0x81);
    VERIFY_REFUSED(decodePrices(arraysWithinArrays), "damaged");
  }

  void unknownMetricsAreSkipped() {
    writeSample();
    SQLite::Database(path_, SQLite::OPEN_READWRITE)
        .exec("INSERT INTO metrics VALUES (0, 0, 8, 'regret', 4)");
    QVERIFY(resultsIn(path_).history(0, 0).at(8) == sampleCheckpoint(0, 8));
  }

  void refusesAlteredFiles_data() {
    QTest::addColumn<QString>("sql");
    QTest::addColumn<QString>("cause");
    const auto row = [](const char* sql, const char* cause) { QTest::newRow(sql) << sql << cause; };
    row("PRAGMA user_version = 3", "needs a newer version");
    row("PRAGMA application_id = 0; PRAGMA journal_mode = WAL", "not a PFQI result");
    row("DROP TABLE notes", "damaged");
    row("DELETE FROM properties", "holds no experiment");
    row("UPDATE properties SET value = 'runs = -1'", "runs: Must be");
    row("UPDATE properties SET value = 'task = \"chess\"'; DELETE FROM models WHERE kind = "
        "'spaces'",
        "no task \"chess\"");
    row("UPDATE properties SET value = 'task = \"cartpole\"' || char(10) || 'algorithm = \"ofvi\"'",
        "Must be pfqi");
    row("INSERT INTO properties VALUES ('shard', '3/0')", "A shard is");
    row("INSERT INTO properties VALUES ('advice', '{')", "damaged");
    row("UPDATE baselines SET kind = 'oracle'", "damaged");
    row("DELETE FROM scores WHERE episode = 0", "episode is not");
    row("UPDATE metrics SET arm = 99 WHERE arm = 1", "arm is not");
    row("UPDATE metrics SET run = 4294967296", "run is not");
    row("UPDATE metrics SET iteration = 99999", "iteration is not");
    row("UPDATE metrics SET value = 'high'", "not a number");
    row("UPDATE models SET arm = -1", "arm is not");
    row("UPDATE models SET size = -8", "impossible size");
    row("UPDATE models SET size = 0", "longer than");
    row("DELETE FROM model_parts", "missing");
  }

  void refusesAlteredFiles() {
    QFETCH(QString, sql);
    QFETCH(QString, cause);
    writeSample();
    SQLite::Database(path_, SQLite::OPEN_READWRITE).exec(sql.toStdString());
    const auto before = contentsOf(*folder_);
    VERIFY_REFUSED((resultsIn(path_), readLearning(path_), readScores(path_)), cause);
    QCOMPARE(contentsOf(*folder_), before);
  }

  void refusesWhatIsNotAWholeResult() {
    VERIFY_REFUSED(resultsIn(path_), "No such file");
    QVERIFY(!fs::exists(path_));
    VERIFY_REFUSED(resultsIn(path_.parent_path()), "not a PFQI result");
    writeSample();
    fs::resize_file(path_, fs::file_size(path_) / 2);
    VERIFY_REFUSED(resultsIn(path_), "damaged");
    fs::resize_file(path_, 0);
    VERIFY_REFUSED(resultsIn(path_), "not a PFQI result");
  }
};

QTEST_APPLESS_MAIN(ResultFileTest)
#include "result_file_test.moc"
