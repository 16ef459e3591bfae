// From a verdict to a file for the device, by clicks.

#include <QPlainTextEdit>
#include <QStatusBar>
#include <QTemporaryDir>

#include "tests/ui/workbench.hpp"
#include "ui/map/map_canvas.hpp"

namespace pfqi {
namespace {

using user::find;

[[nodiscard]] bool showsTrees(const Workbench& bench) {
  return QTest::qWaitFor([&] { return find<QWidget>(bench.window, "rules").isVisible(); },
                         patience);
}

int rulesOnShow(const Workbench& bench) {
  return find<QPlainTextEdit>(bench.window, "rules").blockCount();
}

}  // namespace

class DeployTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void theAdvisedPolicyIsShrunkPlayedMappedAndExported() {
    Workbench bench;
    bench.showTab("Deploy");
    QVERIFY(bench.label("deploy-message").contains("Press Run"));
    QVERIFY(bench.learnCartpole());
    QVERIFY(showsTrees(bench));
    QVERIFY(bench.label("deploy-evidence").contains("may stand in"));
    QVERIFY(find<QPlainTextEdit>(bench.window, "rules").toPlainText().contains("angle"));
    QCOMPARE(bench.playedArm(), QString("Tree of %1 rules").arg(rulesOnShow(bench)));
    const Choice advised = bench.document.shown().summary.advice.value().choice;
    QCOMPARE(bench.lane(0).policy().arm, advised.arm);
    QCOMPARE(bench.lane(1).persistence(), advised.runAt);

    auto& sizes = find<QTableView>(bench.window, "sizes");
    QTest::mouseClick(sizes.viewport(), Qt::LeftButton, {},
                      sizes.visualRect(sizes.model()->index(0, 1)).center());
    QCOMPARE(rulesOnShow(bench), 2);
    QCOMPARE(bench.playedArm(), "Tree of 2 rules");
    const auto chosenTree = bench.lane(1).policy().q;
    const QTemporaryDir folder;
    user::click(bench.window, "export.st");
    QVERIFY(bench.answer("Export").contains("Export this policy?"));
    bench.nameFile(folder.filePath("poor.st"));
    QTRY_VERIFY(bytesOf(folder.filePath("poor.st")).simplified().contains("the tree of 2 rules"));

    bench.showTab("Map");
    const auto& canvas = find<MapCanvas>(bench.window);
    QTRY_COMPARE_WITH_TIMEOUT(canvas.maps().size(), 2U, patience);
    QCOMPARE(canvas.maps()[1].title, "Tree of 2 rules");

    bench.showTab("Deploy");
    find<QAction>(bench.window, "duplicate").trigger();
    QVERIFY(!find<QWidget>(bench.window, "rules").isVisible());

    bench.document.show(0);
    QVERIFY(showsTrees(bench));
    QVERIFY2(bench.lane(1).policy().q == chosenTree, "The trees or the size were not kept.");
  }

  void aPolicyThatIsNotAdvisedIsShrunkOnlyOnRequest() {
    Workbench bench;
    bench.choose("task", "Mountain Car");
    user::type(bench.window, "sampling-persistence", "1");
    bench.runSmall("1");
    QVERIFY(bench.reaches(Document::State::Finished));
    QCOMPARE(bench.document.shown().summary.advice.value().verdict, Verdict::Keep);
    bench.showTab("Deploy");
    QVERIFY(bench.label("deploy-message").contains("No policy is advised"));
    user::click(bench.window, "shrink");
    QVERIFY(showsTrees(bench));
    QVERIFY(bench.label("deploy-evidence").startsWith("This policy is not advised."));
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::DeployTest)
#include "deploy_test.moc"
