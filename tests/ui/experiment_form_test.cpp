#include "ui/form/experiment_form.hpp"

#include <QAbstractSpinBox>
#include <QComboBox>

#include "envs/tasks.hpp"
#include "tests/ui/user.hpp"
#include "ui/form/setting_field.hpp"

namespace pfqi {
namespace {

Experiment valid(const ExperimentForm& form) {
  return form.problem() ? form.problem()->experiment : Experiment();
}

}  // namespace

class ExperimentFormTest : public QObject {
  Q_OBJECT

 private Q_SLOTS:
  void everyPresetComesThroughUnchanged() {
    ExperimentForm form(builtInTasks());
    auto& tasks = user::find<QComboBox>(form, "task");
    auto& presets = user::find<QComboBox>(form, "preset");
    for (const Task& task : builtInTasks()) {
      QTest::keyClick(&presets, Qt::Key_Home);
      QVERIFY(valid(form) == task.preset(Preset::Quick));
      QTest::keyClick(&presets, Qt::Key_End);
      QVERIFY(valid(form) == task.preset(Preset::Paper));
      QVERIFY(!user::find<QWidget>(form, "restore-preset").isVisibleTo(&form));
      QTest::keyClick(&tasks, Qt::Key_Down);
    }
  }

  void chipsAndTypingSetThePersistences() {
    ExperimentForm form(builtInTasks());
    QCOMPARE(user::chip(form, "4").caption(), "12.5 Hz");
    user::click(user::chip(form, "2"));
    user::click(user::chip(form, "32"));
    QCOMPARE(valid(form).persistences, (std::vector{1, 4, 8, 16, 32}));

    user::type(form, "k", "5, 3, 4");
    QCOMPARE(valid(form).persistences, (std::vector{1, 3, 4, 5, 8, 16, 32}));
    QTest::keyClick(&user::find<QLineEdit>(user::find<QWidget>(form, "k")), Qt::Key_Return);
    QVERIFY(user::chip(form, "5").isChecked());
    QCOMPARE(user::chip(form, "5").caption(), "10 Hz");

    user::type(form, "step-divisor", "2");
    QCOMPARE(user::chip(form, "5").caption(), "20 Hz");
  }

  void noPersistenceIsInvalid() {
    ExperimentForm form(builtInTasks());
    for (const int persistence : valid(form).persistences) {
      user::click(user::chip(form, QString::number(persistence)));
    }
    QVERIFY(!form.problem());
    QVERIFY(!user::find<SettingField>(form, "k").problem().isEmpty());
  }

  void aChangedPresetSaysSoAndCanBeRestored() {
    ExperimentForm form(builtInTasks());
    QTest::keyClick(&user::find<QAbstractSpinBox>(user::find<QWidget>(form, "runs")), Qt::Key_Up);
    QCOMPARE(valid(form).runs, 4);
    QVERIFY(user::find<QWidget>(form, "restore-preset").isVisibleTo(&form));
    user::click(form, "restore-preset");
    QVERIFY(valid(form) == builtInTasks().front().preset(Preset::Quick));
  }

  void scrollingTheFormChangesNoValue() {
    ExperimentForm form(builtInTasks());
    const Experiment before = valid(form);
    for (QWidget* widget : form.findChildren<QWidget*>()) {
      user::turnWheel(*widget, -1);
    }
    QVERIFY(valid(form) == before);
  }

  void anInvalidValueIsExplainedBesideItsField_data() {
    QTest::addColumn<QString>("key");
    QTest::addColumn<QString>("bad");
    QTest::addColumn<QString>("good");
    QTest::newRow("k = 0") << "k"
                           << "0"
                           << "3";
    QTest::newRow("gamma = 1") << "gamma"
                               << "1"
                               << "0.9";
    QTest::newRow("no runs") << "runs"
                             << ""
                             << "2";
    QTest::newRow("markup") << "trees"
                            << "<b>"
                            << "5";
    QTest::newRow("overflow") << "iterations"
                              << "99999999999"
                              << "64";
  }
  void anInvalidValueIsExplainedBesideItsField() {
    QFETCH(QString, key);
    QFETCH(QString, bad);
    QFETCH(QString, good);
    ExperimentForm form(builtInTasks());
    const auto& field = user::find<SettingField>(form, key);
    user::type(form, key, bad);
    QVERIFY(!form.problem());
    QVERIFY(field.isVisibleTo(&form));
    QVERIFY2(field.problem().startsWith("Must be"), qPrintable(field.problem()));
    user::type(form, key, good);
    QVERIFY(form.problem());
    QVERIFY(field.problem().isEmpty());
  }
};

}  // namespace pfqi

QTEST_MAIN(pfqi::ExperimentFormTest)
#include "experiment_form_test.moc"
