#include "ui/results/results_view.hpp"

#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QSignalSpy>
#include <QTableView>

#include "tests/support/train.hpp"
#include "tests/ui/user.hpp"

namespace pfqi {

class ResultsViewTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void showsCopiesAndActivatesRows() {
    ResultsView view;
    auto& table = user::find<QTableView>(view);
    const QAbstractItemModelTester tester(table.model());
    view.show();

    const Problem problem = test::problemOf(Experiment{
        .task = "cartpole", .persistences = {1, 4}, .runs = 2, .learning = {.iterations = 8}});
    Results results(problem.experiment);
    view.setResults(problem, summarize(results));
    QCOMPARE(table.model()->index(1, 6).data().toString(), "–");
    for (const int run : {0, 1}) {
      results.add({0, run, 8, {{170.0 + run, 280.0 + run, std::nullopt, -60.0 + run}}});
      results.add({1, run, 8, {{240.0 + run, 220.0 + run, std::nullopt, 120.0 + run}}});
    }
    view.setResults(problem, summarize(results));
    QVERIFY(table.model()->index(1, 0).data(Qt::FontRole).value<QFont>().bold());

    user::click(view, "copy-table");
    QCOMPARE(QGuiApplication::clipboard()->text(),
             "Persistence\tControl frequency\tExpected return\tEstimated return\t"
             "Bellman residual\tSelection index Bₖ\tTimes selected\n"
             "k = 1\t50 Hz\t170.5 ± 6.4\t280.5 ± 6.4\t–\t-59.5 ± 6.4\t0 of 2\n"
             "k = 4\t12.5 Hz\t240.5 ± 6.4\t220.5 ± 6.4\t–\t120.5 ± 6.4\t2 of 2\n");

    const QSignalSpy activated(&view, &ResultsView::armActivated);
    const QPoint secondRow = table.visualRect(table.model()->index(1, 0)).center();
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, secondRow);
    QTest::mouseDClick(table.viewport(), Qt::LeftButton, {}, secondRow);
    QCOMPARE(activated.size(), 1);
    QCOMPARE(activated.first().first().toInt(), 1);

    table.actions().first()->trigger();
    const QStringList lines = QGuiApplication::clipboard()->text().trimmed().split('\n');
    QCOMPARE(lines.size(), 2);
    QVERIFY(lines[1].startsWith("k = 4"));
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::ResultsViewTest)
#include "results_view_test.moc"
