#include <QTest>

#include "tests/support/files.hpp"
#include "tests/support/hdf5_files.hpp"
#include "tests/support/input_errors.hpp"
#include "tests/support/tables.hpp"

namespace pfqi {
namespace {

using test::cellsOf;
using test::readingsOf;

/// `change` may add what is not numbers.
Table tableOf(const test::Arrays& arrays, void (*change)(H5::H5File&) = nullptr) {
  const test::Files files;
  test::writeHdf5(files.path("log"), arrays);
  if (change != nullptr) {
    H5::H5File file(files.path("log"), H5F_ACC_RDWR);
    change(file);
  }
  return test::tableAt({files.path("log")});
}

}  // namespace

class Hdf5TableTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void theOwnersOwnKeysAreColumnsWithNoRole() {
    const Table table =
        tableOf({{"rig/pose", {{1, 2, 3, 4}, {2, 2}}}, {"valve", {{0, 1}}}, {"gain", {{9}, {}}}});
    QCOMPARE(cellsOf(table), "rig/pose_0: 1 3 | rig/pose_1: 2 4 | valve: 0 1");
    QCOMPARE(table.columns[2].role, "");
    QCOMPARE(placeOf(table, 1), "row 2");
    QVERIFY(readingsOf(table).contains("Left out: \"gain\""));
  }

  void beforeD3rlpyHadVersionsAnActionEarnedTheNextRowsReward() {
    QCOMPARE(cellsOf(tableOf({{"observations", {{1, 2, 3, 4, 5}}},
                              {"actions", {{0, 1, 0, 1, 0}}},
                              {"rewards", {{0, 7, 8, 0, 9}}},
                              {"terminals", {{0, 0, 1, 0, 0}}},
                              {"episode_terminals", {{0, 0, 1, 0, 1}}}})),
             "observations: 1 2 4 | actions: 0 1 1 | reward: 7 8 9 | terminated: 0 1 0 | "
             "truncated: 0 1 1 | next_observations: 2 3 5");
  }

  void theMembersOfATupleStandSideBySide() {
    QCOMPARE(cellsOf(tableOf({{"num_episodes", {{1}, {}}},
                              {"observations_0_0", {{1, 2}}},
                              {"observations_0_1", {{3, 4}}},
                              {"actions_0", {{0, 1}}},
                              {"rewards_0", {{5, 6}}},
                              {"terminated_0", {{1}, {}}}})),
             "observations_0: 1 2 | observations_1: 3 4 | actions: 0 1 | reward: 5 6 | "
             "terminated: 0 1 | episode: 0 0");
  }

  void textInAnObservationIsLeftOutAndNamed() {
    const Table table = tableOf({{"episode_0/observations/x", {{1, 2}}},
                                 {"episode_0/actions", {{0}}},
                                 {"episode_0/rewards", {{5}}},
                                 {"episode_0/terminations", {{0}}},
                                 {"episode_0/truncations", {{1}}}},
                                [](H5::H5File& file) {
                                  file.createDataSet("episode_0/observations/goal",
                                                     H5::StrType(0, 8), H5::DataSpace());
                                });
    QVERIFY(cellsOf(table).endsWith("next_x: 2"));
    QCOMPARE(table.columns.back().role, "next");
    QVERIFY(readingsOf(table).contains("\"goal\" (text)"));
  }

  void aMissingFilterIsNamed() {
    const auto addPacked = [](H5::H5File& file) {
      const hsize_t size = 2;
      const H5::DSetCreatPropList packed;
      packed.setChunk(1, &size);
      packed.setFilter(300, H5Z_FLAG_OPTIONAL);
      file.createDataSet("x", H5::PredType::IEEE_F32LE, H5::DataSpace(1, &size), packed);
    };
    VERIFY_REFUSED(tableOf({}, addPacked), "(number 300), which this HDF5 library lacks");
  }

  void anArrayThatClaimsTooManyRowsIsRefusedUnread() {
    const auto addHuge = [](H5::H5File& file) {
      const hsize_t size = 1'000'000'000;
      file.createDataSet("x", H5::PredType::IEEE_F32LE, H5::DataSpace(1, &size));
    };
    VERIFY_REFUSED(tableOf({}, addHuge), "the limit is 10,000,000");
  }
};

}  // namespace pfqi

QTEST_APPLESS_MAIN(pfqi::Hdf5TableTest)
#include "hdf5_table_test.moc"
