#pragma once

#include <QComboBox>
#include <QDropEvent>
#include <QFileDialog>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QStandardPaths>
#include <QTabWidget>
#include <QTableView>

#include "envs/tasks.hpp"
#include "tests/ui/user.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/document/document.hpp"
#include "ui/document/recent_runs.hpp"
#include "ui/form/experiment_form.hpp"
#include "ui/viewer/viewer.hpp"
#include "ui/window/main_window.hpp"

namespace pfqi {

inline constexpr int patience = 120'000;  ///< In milliseconds, for a busy machine.

inline QByteArray bytesOf(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

/// The real main window, and what the tests do to it.
struct Workbench {
  MainWindow window{builtInTasks()};
  Document& document = user::find<Document>(window);
  ExperimentForm& form = user::find<ExperimentForm>(window);

  Workbench() { window.show(); }

  static void keepRunsApart() {
    QStandardPaths::setTestModeEnabled(true);
    // A name of its own, so that two test runs on one machine share no folder.
    QCoreApplication::setApplicationName(
        QString("pfqi-test-%1").arg(QCoreApplication::applicationPid()));
  }
  static void removeRuns() { std::filesystem::remove_all(recent_runs::folder().parent_path()); }

  void drop(const std::vector<std::string>& paths) {
    QList<QUrl> urls;
    for (const std::string& path : paths) {
      urls << QUrl::fromLocalFile(QString::fromStdString(path));
    }
    QMimeData mime;
    mime.setUrls(urls);
    QDragEnterEvent enter({9, 9}, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &enter);
    QDropEvent release({9, 9}, Qt::CopyAction, &mime, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &release);
  }

  /// Cartpole at k = 1, 2, 4, 8, 16, too small to learn much.
  void runSmall(const QString& runs = "2") const {
    user::type(window, "runs", runs);
    user::type(window, "episodes", "20");
    user::type(window, "iterations", "16");
    user::type(window, "trees", "3");
    user::click(window, "run");
  }

  [[nodiscard]] bool reaches(Document::State state) const {
    return QTest::qWaitFor([&] { return document.shown().state == state; }, patience);
  }

  /// Small, but enough to balance the pole.
  [[nodiscard]] bool learnCartpole() const {
    Experiment small = experiment();
    small.persistences = {1, 2, 8};
    small.runs = 1;
    small.learning.iterations = 64;
    small.forest.trees = 10;
    small.evaluation.judgeEpisodes = 32;
    form.setExperiment(form.subject(), small);
    user::click(window, "run");
    return reaches(Document::State::Finished);
  }

  [[nodiscard]] bool runEndlessly() const {
    runSmall("1000");
    return QTest::qWaitFor([&] { return document.shown().summary.advice.has_value(); }, patience);
  }

  void showTab(const QString& title) const {
    QTabBar& tabs = *user::find<QTabWidget>(window).tabBar();
    for (int tab = 0; tab < tabs.count(); ++tab) {
      if (tabs.tabText(tab).remove('&') == title) {
        QTest::mouseClick(&tabs, Qt::LeftButton, {}, tabs.tabRect(tab).center());
      }
    }
  }

  /// In the combo box of this name, or in the field of this setting.
  void choose(const QString& name, const QString& text) const {
    auto* box = window.findChild<QComboBox*>(name);
    auto& own = box != nullptr ? *box : user::find<QComboBox>(user::find<QWidget>(form, name));
    QTest::keyClick(&own, Qt::Key_Home);
    for (int steps = own.findText(text); steps > 0; --steps) {
      QTest::keyClick(&own, Qt::Key_Down);
    }
    QCOMPARE(own.currentText(), text);
  }

  /// The form's, which must be valid.
  [[nodiscard]] const Experiment& experiment() const { return form.problem().value().experiment; }
  [[nodiscard]] const Playback& lane(int index) const {
    return user::find<Viewer>(window).player()->lanes()[index];
  }
  [[nodiscard]] QString label(const QString& name) const {
    return user::find<QLabel>(window, name).text();
  }
  [[nodiscard]] bool isEnabled(const QString& name) const {
    return user::find<QWidget>(window, name).isEnabled();
  }
  [[nodiscard]] const std::vector<Curve>& curves(const QString& metric) const {
    return user::find<CurveChart>(window, metric).plot().curves;
  }

  /// Of the viewer's second pane.
  [[nodiscard]] QString playedArm() const {
    return user::find<QComboBox>(user::find<QWidget>(window, "pane1"), "learnedK").currentText();
  }
  [[nodiscard]] QString score() const {
    return user::find<QWidget>(user::find<QWidget>(window, "pane1"), "score")
        .accessibleDescription();
  }

  [[nodiscard]] QString tableText(const QString& name = "results") const {
    const QAbstractItemModel& model = *user::find<QTableView>(window, name).model();
    QStringList cells;
    for (int row = 0; row < model.rowCount(); ++row) {
      for (int column = 0; column < model.columnCount(); ++column) {
        cells << model.index(row, column).data().toString();
      }
    }
    return cells.join('|');
  }

  /// Picks the File menu's entry, and types the name into its dialog.
  void chooseFile(const QString& action, const QString& name) const {
    user::find<QAction>(window, action).trigger();
    nameFile(name);
  }

  void nameFile(const QString& name) const {
    QTRY_VERIFY_WITH_TIMEOUT(window.findChild<QFileDialog*>() != nullptr, patience);
    auto& dialog = user::find<QFileDialog>(window);
    auto& line = user::find<QLineEdit>(dialog, "fileNameEdit");
    line.setText(name);
    QTest::keyClick(&line, Qt::Key_Return);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }

  /// Waits for a message box, clicks a button, and returns what the box said.
  QString answer(const QString& button) const {
    if (!QTest::qWaitFor([&] { return window.findChild<QMessageBox*>() != nullptr; }, patience)) {
      return {};
    }
    const auto& box = user::find<QMessageBox>(window);
    QString text = box.text();
    for (QAbstractButton* each : box.buttons()) {
      if (each->text().remove('&') == button) {
        user::click(*each);
      }
    }
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    QCoreApplication::processEvents();
    return text;
  }
};

}  // namespace pfqi
