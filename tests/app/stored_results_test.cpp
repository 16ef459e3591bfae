// The results in stored/ were written by released versions, and every later one must read them.

#include <QDir>

#include "tests/support/program.hpp"

namespace pfqi {
namespace {

/// Later versions may add keys.
bool holds(const QJsonValue& whole, const QJsonValue& part) {
  if (part.isObject()) {
    return std::ranges::all_of(part.toObject().keys(),
                               [&](const QString& key) { return holds(whole[key], part[key]); });
  }
  if (part.isArray()) {
    const QJsonArray items = part.toArray();
    bool same = whole.toArray().size() == items.size();
    for (qsizetype index = 0; index < items.size(); ++index) {
      same = same && holds(whole[index], items[index]);
    }
    return same;
  }
  return whole == part || (part.isDouble() && qFuzzyCompare(whole.toDouble(), part.toDouble()));
}

QByteArray bytesOf(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

}  // namespace

class StoredResultsTest : public QObject, test::InFolder {
  Q_OBJECT

 private Q_SLOTS:
  void opensWholeAndCanBeTrainedOn_data() {
    QTest::addColumn<QString>("stem");
    for (const QFileInfo& file : QDir(QFINDTESTDATA("stored")).entryInfoList({"*.pfqi"})) {
      QTest::newRow(qPrintable(file.baseName())) << file.dir().filePath(file.baseName());
    }
  }

  void opensWholeAndCanBeTrainedOn() {
    QFETCH(QString, stem);
    enterNewFolder();
    QVERIFY(QFile::copy(stem + ".pfqi", folder_->filePath("a.pfqi")));
    const QJsonObject expected = QJsonDocument::fromJson(bytesOf(stem + ".json")).object();
    QVERIFY(expected.contains("arms"));
    QVERIFY2(holds(report("a.pfqi").object(), expected), report("a.pfqi").toJson());

    // Each row of predictions has its state's values after it.
    const QStringList rows = QString(bytesOf(stem + ".csv")).trimmed().split('\n');
    QCOMPARE(shell(QString("cut -d '|' -f 2 '%1.csv' > states.csv").arg(stem)).status, 0);
    const QStringList predicted = pfqi("predict a.pfqi --k 1 --states states.csv").out.split('\n');
    for (qsizetype row = 1; row < rows.size(); ++row) {
      const QStringList then = rows[row].section('|', 0, 0).split(',');
      const QStringList now = predicted.value(row).split(',');
      QCOMPARE(now.first(), then.first());
      QCOMPARE(now.last().toDouble(), then.last().toDouble());
    }
    QCOMPARE(bytesOf(folder_->filePath("a.pfqi")), bytesOf(stem + ".pfqi"));

    QCOMPARE(pfqi("resume a.pfqi --runs 3").status, 0);
    QCOMPARE(report("a.pfqi")["runs"], 3);
    QCOMPARE(report("a.pfqi")["provisional"], false);
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::StoredResultsTest)
#include "stored_results_test.moc"
