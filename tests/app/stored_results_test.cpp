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

/// No version that wrote these had a judge, and a controller's log now proves nothing by itself.
QString expectedVerdict() {
  QFETCH_GLOBAL(QString, stem);
  return stem.endsWith("/thermostat") ? "unproven" : "unchecked";
}

}  // namespace

class StoredResultsTest : public QObject, test::InFolder {
  Q_OBJECT

 private Q_SLOTS:
  void initTestCase_data() {
    QTest::addColumn<QString>("stem");
    for (const QFileInfo& file : QDir(QFINDTESTDATA("stored")).entryInfoList({"*.pfqi"})) {
      QTest::newRow(qPrintable(file.baseName())) << file.dir().filePath(file.baseName());
    }
  }

  void init() {
    QFETCH_GLOBAL(QString, stem);
    enterNewFolder();
    QVERIFY(QFile::copy(stem + ".pfqi", folder_->filePath("a.pfqi")));
  }

  void opensWholeAndCanBeTrainedOn() {
    QFETCH_GLOBAL(QString, stem);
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
    QCOMPARE(bytesOf("a.pfqi"), bytesOf(stem + ".pfqi"));

    QCOMPARE(pfqi("resume a.pfqi --runs 3").status, 0);
    QCOMPARE(report("a.pfqi")["runs"], 3);
    QCOMPARE(report("a.pfqi")["provisional"], false);
    QCOMPARE(report("a.pfqi")["recommendation"]["verdict"], expectedVerdict());
  }

  void itsAdviceIsTheIndexs() {
    const QJsonDocument json = report("a.pfqi");
    const QJsonValue advice = json["recommendation"];
    QCOMPARE(advice["verdict"], expectedVerdict());
    QCOMPARE(advice["judge"], "index");
    QCOMPARE(advice["arm"], json["selected_arm"]);
    QCOMPARE(advice["run_at"].toInt(), advice["k"].toInt(1));
  }

  void takesAnotherPersistence() {
    const QJsonDocument before = report("a.pfqi");
    succeed("resume a.pfqi --k 3");
    const QJsonDocument after = report("a.pfqi");
    QCOMPARE(after["arms"].toArray().size(), before["arms"].toArray().size() + 1);
    QCOMPARE(after["provisional"], false);
    QCOMPARE(after["recommendation"]["judge"], "index");
    QVERIFY(before["provisional"].toBool() ||
            after["arms"][0]["estimated_return"] == before["arms"][0]["estimated_return"]);
  }

  void exportsItsAdvice() {
    succeed("export a.pfqi --out a.md");
    const QByteArray arm = report("a.pfqi")["selected_arm"].toString().toUtf8();
    QVERIFY(bytesOf("a.md").contains(arm + (expectedVerdict() == "unproven" ? " |" : "** |")));
    const QJsonValue k = report("a.pfqi")["selected_k"];
    if (k.isNull()) {
      refuse("export a.pfqi --out a.hpp", "An OFVI policy cannot be exported");
      return;
    }
    QString flags;
    if (expectedVerdict() == "unproven") {
      refuse("export a.pfqi --out a.hpp", "Its controller always does the same in the same state.");
      flags = QString(" --k %1").arg(k.toInt());
    }
    QVERIFY(pfqi("export a.pfqi --out a.hpp" + flags).err.contains("It is " + expectedVerdict()));
    QVERIFY(bytesOf("a.hpp").contains("int persistence = " + QByteArray::number(k.toInt()) + ';'));
    succeed("export a.pfqi --out a.onnx" + flags);
  }

  void canBeJudgedIfItHasASimulator() {
    const QJsonDocument before = report("a.pfqi");
    if (before["task"] == "log") {
      refuse("resume a.pfqi --judge simulator", "no task attached");
      return;
    }
    succeed("resume a.pfqi --judge simulator");
    const QJsonDocument after = report("a.pfqi");
    QCOMPARE(after["recommendation"]["judge"], "simulator");
    QVERIFY(after["recommendation"]["verdict"] != "unchecked");
    QCOMPARE(after["provisional"], false);
    QCOMPARE(after["selected_arm"], before["selected_arm"]);
    QCOMPARE(after["arms"][0]["expected_return"], before["arms"][0]["expected_return"]);
  }
};

}  // namespace pfqi

QTEST_GUILESS_MAIN(pfqi::StoredResultsTest)
#include "stored_results_test.moc"
