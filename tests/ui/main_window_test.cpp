#include <QSignalSpy>
#include <QTemporaryDir>

#include "tests/ui/click_entry.hpp"
#include "tests/ui/workbench.hpp"
#include "ui/charts/curves_view.hpp"

namespace pfqi {
namespace {

using State = Document::State;

void writeFile(const std::filesystem::path& path, const QByteArray& bytes) {
  QFile file(path);
  QVERIFY(file.open(QIODevice::WriteOnly));
  file.write(bytes);
}

}  // namespace

class MainWindowTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase() { Workbench::keepRunsApart(); }
  void cleanup() { Workbench::removeRuns(); }

  void runTrainsCartpoleAndAdvisesAPair() {
    Workbench bench;
    user::click(user::chip(bench.form, "2"));
    user::click(user::chip(bench.form, "16"));
    user::type(bench.window, "runs", "2");
    user::click(bench.window, "run");
    QVERIFY(!bench.isEnabled("run"));
    QTRY_VERIFY_WITH_TIMEOUT(!bench.curves("selection_index").empty(), patience);
    QVERIFY(bench.document.inTraining() != nullptr);
    QVERIFY(bench.reaches(State::Finished));

    for (const CurveChart* chart :
         user::find<CurvesView>(bench.window).findChildren<CurveChart*>()) {
      QTRY_VERIFY(std::ranges::count_if(chart->plot().curves, [](const Curve& curve) {
                    return curve.points.size() >= 8 && curve.points.back().iteration == 512 &&
                           curve.points.back().value.samples == 2;
                  }) == 3);
    }
    // A policy that has learned nothing earns 20 at most.
    QVERIFY(bench.curves("expected_return")[1].points.back().value.mean > 150);
    QVERIFY(bench.curves("expected_return")[2].points.back().value.mean < 15);
    QVERIFY2(bench.label("advice").startsWith("Adopt: act"), qPrintable(bench.label("advice")));
    QVERIFY(bench.label("evidence").contains("is highest at k\u00a0=\u00a04"));
    const Choice advised = bench.document.shown().results->advice().value().choice;
    const QString name =
        QString::fromStdString(bench.document.shown().problem.arms[advised.arm].name);
    QVERIFY(user::chip(bench.window, name).isStarred());
    QVERIFY(bench.label("status").startsWith("Finished in"));

    // The advised policy plays, and keeps the pole up far longer than chance does.
    user::click(bench.window, "restart");
    QCOMPARE(bench.playedArm(), name);
    QCOMPARE(bench.lane(1).persistence(), advised.runAt);
    QVERIFY(bench.score().contains("Policy of iteration 512"));
    QTRY_VERIFY_WITH_TIMEOUT(bench.score().section(' ', 1, 1).chopped(1).toDouble() > 50, 20'000);

    auto& table = user::find<QTableView>(bench.window, "results");
    table.selectRow(2);
    QTest::keyClick(&table, Qt::Key_Return);
    QCOMPARE(bench.playedArm(), "k = 8");
  }

  void aSavedResultComesBackWithoutTraining() {
    const QTemporaryDir folder;
    Workbench first;
    QVERIFY(!user::find<QAction>(first.window, "save-as").isEnabled());
    first.runSmall();
    QVERIFY(first.reaches(State::Finished));
    first.chooseFile("save-as", folder.filePath("größe"));
    QTRY_COMPARE_WITH_TIMEOUT(first.window.windowTitle(), "größe.pfqi (Cartpole)", patience);

    Workbench second;
    const QSignalSpy policies(&second.document, &Document::policyLearned);
    second.chooseFile("open", folder.filePath("größe.pfqi"));
    QVERIFY(second.reaches(State::Opened));
    QVERIFY(second.experiment() == first.experiment());
    QCOMPARE(second.tableText(), first.tableText());
    QCOMPARE(second.label("advice"), first.label("advice"));
    QCOMPARE(second.label("evidence"), first.label("evidence"));
    QTRY_COMPARE(second.curves("bellman_residual").size(), 5U);
    QCOMPARE(second.curves("bellman_residual")[2].points.back().value.mean,
             first.document.shown().results->curve(2, Metric::BellmanResidual).back().value.mean);
    QCOMPARE(policies.size(), 5);
    QTRY_VERIFY(second.score().contains("Policy of iteration 16"));
  }

  void saveAsksBeforeReplacingAFile() {
    const QTemporaryDir folder;
    const std::filesystem::path taken = folder.filePath("taken.pfqi").toStdString();
    writeFile(taken, "mine");
    Workbench bench;
    QVERIFY(bench.runEndlessly());
    const QSignalSpy saved(&bench.document, &Document::saved);

    bench.chooseFile("save-as", folder.filePath("taken"));
    QVERIFY(bench.answer("Cancel").startsWith("Replace “taken.pfqi”?"));
    QCOMPARE(std::filesystem::file_size(taken), 4U);

    bench.chooseFile("save-as", folder.filePath("taken"));
    bench.answer("Replace");
    QTRY_COMPARE_WITH_TIMEOUT(saved.size(), 1, patience);
    QCOMPARE(readResult(taken, builtInTasks()).results.experiment().runs, 1000);
    QVERIFY(bench.document.inTraining() != nullptr);

    bench.document.saveAs(taken / "below a file.pfqi");
    QVERIFY(bench.answer("OK").startsWith("The result could not be saved."));
  }

  void aDroppedFileThatIsNoResultChangesNothing() {
    const QTemporaryDir folder;
    writeFile(folder.filePath("notes.pfqi").toStdString(), "These are not the numbers.");
    Workbench bench;
    bench.runSmall();
    QVERIFY(bench.reaches(State::Finished));

    bench.drop({folder.filePath("notes.pfqi").toStdString()});
    const QString message = bench.answer("OK");
    QVERIFY2(message.contains("could not be opened") && message.contains("notes.pfqi"),
             qPrintable(message));
    QCOMPARE(bench.document.shown().state, State::Finished);
  }

  void anInvalidValueBlocksRun() {
    Workbench bench;
    user::type(bench.window, "gamma", "1.5");
    user::click(bench.window, "run");
    QCOMPARE(bench.document.shown().state, State::Empty);
    user::type(bench.window, "gamma", "0.5");
    QVERIFY(bench.isEnabled("run"));
  }

  void pauseHoldsAndStopKeepsThePoints() {
    Workbench bench;
    QVERIFY(bench.runEndlessly());
    user::click(bench.window, "pause");
    QCOMPARE(user::find<QPushButton>(bench.window, "pause").text(), "Resume");
    const auto standsStill = [&] {
      const double before = bench.document.shown().progress.fraction;
      QTest::qWait(400);
      return bench.document.shown().progress.fraction == before;
    };
    QVERIFY(QTest::qWaitFor(standsStill, patience));
    const double paused = bench.document.shown().progress.fraction;
    QVERIFY(paused < 1);

    user::click(bench.window, "pause");
    QTRY_VERIFY_WITH_TIMEOUT(bench.document.shown().progress.fraction > paused, patience);
    user::click(bench.window, "stop");
    QVERIFY(bench.reaches(State::Stopped));
    QVERIFY(bench.isEnabled("run") && !bench.isEnabled("pause") && !bench.isEnabled("stop"));
    QVERIFY(bench.label("advice").startsWith("So far"));
    QVERIFY(readResult(bench.document.shown().path, builtInTasks()).results.history(0, 0) ==
            bench.document.shown().results->history(0, 0));
  }

  void quitAsksOnlyDuringTraining() {
    Workbench bench;
    QVERIFY(bench.runEndlessly());
    QVERIFY(!bench.window.close());
    bench.answer("Cancel");
    QVERIFY(bench.window.isVisible() && bench.document.inTraining() != nullptr);
    bench.window.close();
    bench.answer("Stop and Quit");
    QTRY_VERIFY(!bench.window.isVisible());
    QVERIFY(Workbench().window.close());
  }

  void aRunOvertakesAFileStillBeingRead() {
    Workbench bench;
    bench.runSmall("3");
    QVERIFY(bench.reaches(State::Finished));
    bench.document.open({bench.document.shown().path});
    bench.runSmall("2");
    QVERIFY(bench.reaches(State::Finished));
    QCOMPARE(bench.document.shown().results->experiment().runs, 2);
  }

  void unsavedResultsStayUnderRecentRuns() {
    std::filesystem::create_directories(recent_runs::folder());
    const std::filesystem::path usersOwn = recent_runs::folder() / "0 mine.pfqi";
    writeFile(usersOwn, "");
    for (int year = 2000; year < 2000 + recent_runs::kept; ++year) {
      writeFile(recent_runs::folder() / (std::to_string(year) + "0615-120000-000UTC-old.pfqi"), "");
    }
    Workbench bench;
    for (const char* runs : {"2", "1"}) {
      bench.runSmall(runs);
      QVERIFY(bench.reaches(State::Finished));
    }
    QTRY_COMPARE(std::ssize(recent_runs::list()), recent_runs::kept);
    QVERIFY(recent_runs::list().back().label.startsWith("old, 2002-06-1"));
    QVERIFY(std::filesystem::exists(usersOwn));

    auto& menu = user::find<QMenu>(bench.window, "recent-runs");
    clickEntry(menu, 1);
    QVERIFY(bench.reaches(State::Opened));
    QCOMPARE(bench.document.shown().results->experiment().runs, 2);
  }

  void aFailedTrainingSaysWhy() {
    std::filesystem::create_directories(recent_runs::folder().parent_path());
    writeFile(recent_runs::folder(), "A file, where the folder should be.");
    Workbench bench;
    bench.runSmall();
    QVERIFY(bench.reaches(State::Failed));
    QVERIFY2(bench.label("error").contains("runs"), qPrintable(bench.label("error")));
    QVERIFY(bench.isEnabled("run"));
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::MainWindowTest)
#include "main_window_test.moc"
