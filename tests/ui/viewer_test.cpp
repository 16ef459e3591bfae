#include "ui/viewer/viewer.hpp"

#include <algorithm>
#include <memory>

#include <QComboBox>
#include <QLabel>
#include <QSet>
#include <QSpinBox>
#include <QTest>

#include "tests/support/train.hpp"
#include "tests/ui/balancer.hpp"
#include "tests/ui/user.hpp"
#include "ui/theme/colors.hpp"

using namespace pfqi;
using user::click;
using user::find;

class ViewerTest : public QObject {
  Q_OBJECT

  std::unique_ptr<Viewer> viewer_;

  QWidget& pane(int lane) { return find<QWidget>(*viewer_, QString("pane%1").arg(lane)); }
  QString score(int lane) { return find<QWidget>(pane(lane), "score").accessibleDescription(); }
  QString learned(int lane) { return find<QComboBox>(pane(lane), "learnedK").currentText(); }

  void learnPolicies() {
    for (int arm = 0; arm < 5; ++arm) {
      viewer_->setPolicy(Balancer::policy(arm));
    }
  }

  void press(Qt::Key key, int times = 1) {
    for (int time = 0; time < times; ++time) {
      QTest::keyClick(viewer_.get(), key);
    }
  }

 private Q_SLOTS:
  void init() {
    viewer_ = std::make_unique<Viewer>();
    viewer_->setProblem(test::problemOf(builtInTasks()[0].preset(Preset::Quick)));
    viewer_->resize(410, 680);
    viewer_->show();
    QVERIFY(QTest::qWaitForWindowExposed(viewer_.get()));
  }

  void cleanup() { viewer_.reset(); }

  void aNewExperimentDropsThePoliciesAndSaysWhatToDo() {
    learnPolicies();
    QVERIFY(find<QWidget>(*viewer_, "playPause").isEnabled());
    viewer_->setProblem(test::problemOf(builtInTasks()[1].preset(Preset::Quick)));
    QVERIFY(find<QLabel>(*viewer_, "viewerHint").text().contains("Press Run"));
    QVERIFY(!find<QWidget>(*viewer_, "playPause").isEnabled());
    QCOMPARE(score(0), "Return 0.0, step 0, No policy yet");
    QCOMPARE(find<QComboBox>(*viewer_, "speed").currentText(), "20× real time");
  }

  void playsByItselfUntilPausedOrHidden() {
    learnPolicies();
    QTRY_VERIFY(!score(0).contains("step 0,"));
    click(*viewer_, "playPause");
    const QString paused = score(0);
    QTest::qWait(100);
    QCOMPARE(score(0), paused);

    press(Qt::Key_Space);
    viewer_->hide();
    QTest::qWait(100);
    QCOMPARE(score(0), paused);
    viewer_->show();
    QTRY_VERIFY(score(0) != paused);
  }

  void stepsAndRestartsWithTheNewestPolicy() {
    learnPolicies();
    click(*viewer_, "step");
    press(Qt::Key_Right, 3);
    press(Qt::Key_Left);
    viewer_->setPolicy(Balancer::policy(0, 32));
    QCOMPARE(score(0), "Return 3.0, step 3, Policy of iteration 16");
    click(*viewer_, "restart");
    QCOMPARE(score(0), "Return 0.0, step 0, Policy of iteration 32");
  }

  void learnedAndExecutedPersistenceAreChosenSeparately() {
    learnPolicies();
    const QWidget& scene = find<QWidget>(pane(1), "scene");
    QTest::keyClick(&find<QComboBox>(pane(1), "learnedK"), Qt::Key_Down);
    QCOMPARE(find<QLabel>(pane(1), "frequency").text(), "6.25 Hz");
    press(Qt::Key_Right, 60);
    QCOMPARE(scene.accessibleDescription(), "The pole fell");

    auto& executed = find<QSpinBox>(pane(1), "executedK");
    executed.selectAll();
    QTest::keyClicks(&executed, "1");
    viewer_->setPolicy(Balancer::policy(4));  // Training must not disturb the typing.
    QTest::keyClick(&executed, Qt::Key_Enter);
    press(Qt::Key_Right, 60);
    QCOMPARE(learned(1), "k = 8");
    QCOMPARE(find<QLabel>(pane(1), "frequency").text(), "50 Hz");
    QCOMPARE(score(1), score(0));
    QCOMPARE(scene.accessibleDescription(), "");
  }

  void panesComeAndGoAndFit() {
    learnPolicies();
    viewer_->setAdvised({3, 8});
    click(*viewer_, "addPane");
    click(*viewer_, "addPane");
    QCOMPARE(QStringList({learned(0), learned(1), learned(2), learned(3)}),
             QStringList({"k = 1", "k = 8", "k = 2", "k = 4"}));
    QVERIFY(!find<QWidget>(*viewer_, "addPane").isEnabled());
    QTRY_VERIFY(pane(2).y() > pane(0).y());
    QCOMPARE(viewer_->size(), QSize(410, 680));

    for (int removed = 0; removed < 3; ++removed) {
      click(pane(0), "removePane");
    }
    QCOMPARE(learned(0), "k = 4");
    QVERIFY(pane(1).isHidden());
    QVERIFY(!find<QWidget>(pane(0), "removePane").isEnabled());
  }

  void theStripShowsHoldsInTheArmsColour() {
    learnPolicies();
    const auto colouredPixels = [&] {
      const QImage image = find<QWidget>(pane(1), "actionStrip").grab().toImage();
      const auto* pixels = reinterpret_cast<const QRgb*>(image.constBits());
      return std::count(pixels, pixels + image.width() * image.height(),
                        hueColor(2, viewer_->palette()).rgb());
    };
    QCOMPARE(colouredPixels(), 0);
    press(Qt::Key_Right, 4);
    const auto oneHold = colouredPixels();
    QCOMPARE_GT(oneHold, 0);
    press(Qt::Key_Right, 4);
    QCOMPARE_GT(colouredPixels(), 3 * oneHold / 2);
  }

  void armsKeepColoursOfTheirOwn() {
    for (const Qt::GlobalColor window : {Qt::white, Qt::black}) {
      const QPalette palette(window);
      QCOMPARE(isDark(palette), window == Qt::black);
      QSet<QRgb> colors;
      for (int arm = 0; arm < 100; ++arm) {
        colors.insert(hueColor(arm, palette).rgb());
      }
      QCOMPARE(colors.size(), 100);
    }
  }
};

QTEST_MAIN(ViewerTest)
#include "viewer_test.moc"
