#include "core/experiment/settings.hpp"

#include <cmath>
#include <set>

#include <QTest>

#include "tests/support/input_errors.hpp"

using namespace pfqi;

class SettingsTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void keysAreDistinctAndGroupsTogether() {
    std::set<std::string_view> keys;
    std::set<std::string_view> groups{""};
    std::string_view group;
    for (const Setting& setting : settings()) {
      QVERIFY(keys.insert(setting.key).second);
      QVERIFY(setting.group == group || groups.insert(setting.group).second);
      group = setting.group;
    }
  }

  void accepts_data() {
    QTest::addColumn<QString>("key");
    QTest::addColumn<QString>("typed");
    QTest::addColumn<QString>("kept");
    const auto row = [](const char* key, const char* typed, const char* kept) {
      QTest::addRow("%s = %s", key, typed) << key << typed << kept;
    };
    row("k", "8, 3,3 ,4096", "3,8,4096");
    row("runs", " 20 ", "20");
    row("seed", "2147483647", "2147483647");
    row("gamma", "0", "0");
    row("gamma", "-0", "0");
    row("gamma", "9.5e-1", "0.95");
    row("gamma", "0.9974905699336811", "0.9974905699336811");
    row("layout", "joint", "joint");
  }

  void accepts() {
    QFETCH(QString, key);
    QFETCH(QString, typed);
    const Setting& setting = findSetting(key.toStdString());
    Experiment experiment;
    setting.assign(experiment, typed.toStdString());
    QTEST(QString::fromStdString(setting.text(experiment)), "kept");
  }

  void refuses_data() {
    QTest::addColumn<QString>("key");
    QTest::addColumn<QString>("typed");
    QTest::addColumn<QString>("cause");
    const auto rows = [](const char* key, const QStringList& texts, const char* cause) {
      for (const QString& typed : texts) {
        QTest::addRow("%s = %s", key, qPrintable(typed)) << key << typed << cause;
      }
    };
    rows("k", {"0", "-1", "", "1,", "1,,2", "1 2", "1.5", "2,4097"}, "from 1 to 4096");
    rows("runs", {"0", "3x", "2.0", " ", "99999999999"}, "whole number from 1 to 1000");
    rows("gamma", {"1", "-0.1", "nan", "inf", "1e999"}, "at least 0 and less than 1");
    rows("gamma", {"0,9"}, "with a decimal point");
    rows("layout", {"both"}, "per-action or joint");
    QStringList many;
    for (int k = 1; k <= 33; ++k) {
      many << QString::number(k);
    }
    rows("k", {many.join(',')}, "at most 32");
  }

  void refuses() {
    QFETCH(QString, key);
    QFETCH(QString, typed);
    QFETCH(QString, cause);
    Experiment experiment;
    VERIFY_REFUSED(findSetting(key.toStdString()).assign(experiment, typed.toStdString()), cause);
    QVERIFY(experiment == Experiment{});
  }

  void unknownNamesListTheKnown() {
    VERIFY_REFUSED(findSetting("tree"), "trees, min-split");
    VERIFY_REFUSED(findPreset("slow"), "quick, paper");
  }

  void validationNamesTheSetting() {
    using Keys = std::vector<std::string_view>;
    const auto keysOf = [](const Experiment& experiment) {
      Keys keys;
      for (const Objection& objection : objectionsTo(experiment)) {
        keys.push_back(objection.key);
      }
      return keys;
    };
    QCOMPARE(keysOf(commonPreset(Preset::Quick)), Keys{});
    QCOMPARE(keysOf(commonPreset(Preset::Paper)), Keys{});

    Experiment outOfRange;
    outOfRange.persistences = {4, 2};
    outOfRange.timing.gamma = std::nan("");
    outOfRange.forest.trees = 0;
    QCOMPARE(keysOf(outOfRange), (Keys{"k", "gamma", "trees"}));

    Experiment tooFine;
    tooFine.timing.horizon = 1'000'000;
    tooFine.timing.stepDivisor = 1000;
    tooFine.timing.gamma = std::nextafter(1.0, 0.0);
    QCOMPARE(keysOf(tooFine), (Keys{"step-divisor", "gamma"}));
  }
};

QTEST_APPLESS_MAIN(SettingsTest)
#include "settings_test.moc"
