#include <cmath>
#include <filesystem>

#include <QTest>

#include "core/batch/profile.hpp"
#include "core/run/training.hpp"
#include "tests/support/files.hpp"
#include "tests/support/hdf5_files.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/logs.hpp"
#include "tests/support/train.hpp"

namespace pfqi {
namespace {

using test::Array;
using test::Arrays;
using test::readLogAt;
using test::stepsOf;
using test::writeHdf5;

Log readArrays(const Arrays& arrays, const LogSource& source = {}) {
  const test::Files files;
  writeHdf5(files.path("log"), arrays);
  return readLogAt(files.path("log"), source);
}

const QString twoEpisodes = "1 2>0 0.5>3 4; 3 4>1 -1>end | 5 6>1 2>7 8";

Arrays minari() {
  return {{"episode_0/observations/a", {{1, 3, 0}}},
          {"episode_0/observations/b", {{2, 4, 0}, {3, 1}}},
          {"episode_0/actions", {{0, 1}}},
          {"episode_0/rewards", {{0.5, -1}, {2, 1}}},
          {"episode_0/terminations", {{0, 1}}},
          {"episode_0/truncations", {{0, 0}}},
          {"episode_10/observations", {{9, 9, 9, 9}, {2, 2}}},
          {"episode_10/actions", {{0}}},
          {"episode_10/rewards", {{0}}},
          {"episode_10/terminations", {{1}}},
          {"episode_10/truncations", {{1}}},
          {"episode_2/observations", {{5, 6, 7, 8}, {2, 2}}},
          {"episode_2/actions", {{1}}},
          {"episode_2/rewards", {{2}}},
          {"episode_2/terminations", {{0}}},
          {"episode_2/truncations", {{1}}}};
}

Arrays d4rl() {
  return {{"observations", {{1, 2, 3, 4, 5, 6, 7, 8}, {4, 2}}},
          {"actions", {{0, 1, 1, 0}}},
          {"rewards", {{0.5, -1, 2, 9}}},
          {"terminals", {{0, 1, 0, 0}}},
          {"timeouts", {{0, 0, 0, 1}}}};
}

}  // namespace

class Hdf5LogTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void readsMinariByItsFolder() {
    const test::Files files;
    std::filesystem::create_directories(files.path("set/data"));
    VERIFY_REFUSED(readLogAt(files.path("set")), "Arrow or Parquet");
    writeHdf5(files.path("set/data/main_data.hdf5"), minari());
    QCOMPARE(stepsOf(readLogAt(files.path("set"))), twoEpisodes + " | 9 9>0 0>end");
    QCOMPARE(readLogAt(files.path("set"), {.columns = "a=ignore"}).stateNames,
             std::vector<std::string>{"b"});
  }

  void readsD4rlAndPrefersItsNextStates() {
    Arrays arrays = d4rl();
    QCOMPARE(stepsOf(readArrays(arrays)), twoEpisodes);
    arrays["next_observations"] = {{3, 4, 0, 0, 7, 8, 9, 9}, {4, 2}};
    QCOMPARE(stepsOf(readArrays(arrays)), twoEpisodes + "; 7 8>0 9>9 9");
  }

  void readsD3rlpy1WithTerminalsOnlyOnLastRows() {
    Arrays arrays = d4rl();
    arrays["terminals"] = {{1, 1, 0, 0}};
    arrays["version"] = {{1}, {}};
    arrays["episode_terminals"] = {{0, 1, 0, 1}};
    QCOMPARE(stepsOf(readArrays(arrays)), twoEpisodes);
  }

  void readsD3rlpy2() {
    QCOMPARE(stepsOf(readArrays({{"num_episodes", {{2}, {}}},
                                 {"observations_0", {{1, 2, 3, 4}, {2, 2}}},
                                 {"actions_0", {{0, 1}, {2, 1}}},
                                 {"rewards_0", {{0.5, -1}}},
                                 {"terminated_0", {{1}, {}}},
                                 {"observations_1", {{5, 6, 7, 8}, {2, 2}}},
                                 {"actions_1", {{1, 0}, {2, 1}}},
                                 {"rewards_1", {{2, 9}}},
                                 {"terminated_1", {{0}, {}}}})),
             twoEpisodes);
  }

  void refusesWithThePlaceAndTheCause() {
    const auto with = [](const char* name, Array array) {
      Arrays arrays = d4rl();
      arrays[name] = std::move(array);
      return readArrays(arrays);
    };
    QVERIFY(summaryText(with("rewards", {{0, 0, std::nan(""), 0}})).find("no transition: row 3") !=
            std::string::npos);
    VERIFY_REFUSED(with("actions", {{0, 1}}), "\"actions\" is 2 by 1, where 4 by 1");
    VERIFY_REFUSED(readArrays({{"observations", {{1}}}, {"actions", {{1}}}}), "no reward column");
    VERIFY_REFUSED(readArrays({{"weights", {{1}}}}), "Its columns are weights");
    const test::Files files;
    VERIFY_REFUSED(readLogAt(files.write("text", "a.h5")), "not HDF5");
  }

  void readsARealMinariDataset() {
    SKIP_WITHOUT_PUBLIC_DATA();
    const std::string door = test::publicFile("hdf5/minari-door-human-v2");
    VERIFY_REFUSED(readLogAt(door), "distinct actions in 6,729 transitions");
    JobControl control;
    const Log log =
        examineLog(readLogTable({.files = {door}}, control), {}, control).unready.value();
    QCOMPARE(log.batch.starts.size(), 25U);
    QCOMPARE(countsOf(log.batch).terminals, 0U);
    QCOMPARE_LT(std::abs(countsOf(log.batch).rewardSum - 20070.3308), 1e-3);
  }

  void aRealCartpoleLogTrainsAPolicyThatBalances() {
    SKIP_WITHOUT_PUBLIC_DATA();
    const Problem problem = test::problemOf(fmt::format(
        "task = 'cartpole'\ndata = '{}'\nk = [8]\nruns = 1\ncheckpoints = 1\ntrees = 30",
        test::publicFile("hdf5/cartpole_random_v1.1.0.h5")));
    const Batch& batch = problem.subject.data().log->batch;
    QCOMPARE(
        countsText(batch, countsOf(batch)),
        "99,998 transitions in 4,512 episodes: 4,511 ended in a terminal state, and 1 truncated.");

    const test::Files files;
    Training training(problem, {files.path("a.pfqi")});
    const auto q = training.takeUpdate(std::chrono::minutes(4)).policies.at(0).q;
    const double earned =
        estimateMean(problem.judge->play(greedyPolicy(q), 1, {.count = 50}, {})).mean;
    qInfo("Learned at k = 8 and run at k' = 1, it earns %.1f.", earned);
    QCOMPARE_GE(earned, 250);
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::Hdf5LogTest)
#include "hdf5_log_test.moc"
