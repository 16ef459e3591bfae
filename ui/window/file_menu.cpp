#include "ui/window/file_menu.hpp"

#include <QSaveFile>

#include "core/base/input_error.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/log/log_task.hpp"
#include "resources/sampleLog.hpp"
#include "ui/document/document.hpp"
#include "ui/document/recent_runs.hpp"
#include "ui/import/log_dialog.hpp"
#include "ui/import/prices_dialog.hpp"
#include "ui/widgets/text.hpp"
#include "ui/window/dialogs.hpp"
#include "ui/window/export_menu.hpp"

namespace pfqi {

FileMenu::FileMenu(std::span<const Task> tasks, Document& document, QWidget* window)
    : QMenu(tr("&File"), window), tasks_(tasks), document_(document), chooser_(window) {
  addAction(tr("&Open…"), QKeySequence::Open, this, &FileMenu::chooseFilesToOpen)
      ->setObjectName("open");
  addAction(tr("Open the Sample &Log"), this, &FileMenu::openSampleLog)
      ->setObjectName("sample-log");
  recentRuns_ = addMenu(tr("&Recent Runs"));
  recentRuns_->setObjectName("recent-runs");
  addSeparator();
  QAction* saveAs = addAction(tr("&Save As…"), QKeySequence::Save, this, [this] {
    chooser_.chooseToSave(tr("Save Result As"), fileStem(document_.results().experiment()), ".pfqi",
                          [this](const QString& path) { document_.saveAs(path.toStdString()); });
  });
  saveAs->setObjectName("save-as");
  saveAs->setEnabled(false);
  auto* exports = new ExportMenu(tasks, document, chooser_, window);
  addMenu(exports);
  addSeparator();
  addAction(tr("&Quit"), tr("Ctrl+Q"), window, &QWidget::close);

  connect(exports, &ExportMenu::exported, this, &FileMenu::exported);
  connect(recentRuns_, &QMenu::aboutToShow, this, &FileMenu::listRecentRuns);
  connect(&document, &Document::summaryChanged, saveAs,
          [this, saveAs] { saveAs->setEnabled(document_.hasCheckpoints()); });
  connect(&document, &Document::fileFailed, window,
          [window](const QString& title, const QString& message) {
            showError(window, title, message);
          });
}

void FileMenu::chooseFilesToOpen() {
  chooser_.chooseToOpen(
      tr("Results, logs, prices and experiments (*.pfqi *.csv *.tsv *.txt *.h5 *.hdf5 *.toml)"),
      [this](const std::vector<std::string>& paths) { open(paths); });
}

void FileMenu::open(const std::vector<std::string>& paths) {
  read([this, paths] {
    return [this, paths, kind = kindOf(paths.front())] { openAs(kind, paths); };
  });
}

void FileMenu::openAs(FileKind kind, const std::vector<std::string>& paths) {
  const std::string& path = paths.front();
  if (kind == FileKind::Prices) {
    review({{.priceFiles = paths}, "trading"});
  } else if (paths.size() > 1) {
    showError(parentWidget(), tr("Open one file at a time."),
              tr("Only price files open together."));
  } else if (kind == FileKind::Log) {
    review({{.logFile = path}, std::string(logTaskName)});
  } else if (kind == FileKind::Experiment) {
    read([this, path, tasks = tasks_] {
      return [this, experiment = readExperimentFile(path).complete(tasks)] {
        Q_EMIT experimentOpened(experiment);
      };
    });
  } else {
    unlessTraining(tr("Stop and Open"), [this, path] { document_.open(path); });
  }
}

void FileMenu::openSampleLog() {
  read([this] {
    const std::filesystem::path path = recent_runs::folder().parent_path() / "room.csv";
    std::filesystem::create_directories(path.parent_path());
    QSaveFile file(pathText(path));
    if (!file.open(QIODevice::WriteOnly) ||
        file.write(resources::sampleLog.data(), std::ssize(resources::sampleLog)) < 0 ||
        !file.commit()) {
      throw InputError(file.errorString().toStdString());
    }
    Experiment draft{{.logFile = path}, std::string(logTaskName)};
    draft.stepSeconds = 60;
    return [this, draft] { review(draft); };
  });
}

void FileMenu::read(std::function<BackgroundJobs::Answer()> job) {
  reads_.dropAnswers();
  reads_.run(std::move(job), [this](const QString& message) {
    showError(parentWidget(), tr("The file could not be opened."), message);
  });
}

void FileMenu::review(const Experiment& draft) {
  ImportDialog* dialog = draft.logFile.empty()
                             ? static_cast<ImportDialog*>(new PricesDialog(draft, parentWidget()))
                             : new LogDialog(tasks_, draft, parentWidget());
  connect(dialog, &ImportDialog::imported, this, &FileMenu::imported);
  dialog->open();
}

void FileMenu::unlessTraining(const QString& verb, std::function<void()> proceed) {
  if (document_.isTraining()) {
    askFirst(parentWidget(), tr("Stop the training?"),
             tr("Its points so far stay under File > Recent Runs."), verb, std::move(proceed));
  } else {
    proceed();
  }
}

void FileMenu::listRecentRuns() {
  recentRuns_->clear();
  for (const auto& [path, name] : recent_runs::list()) {
    const QString label = QString(name).replace('&', "&&");
    QAction* action = recentRuns_->addAction(
        label, this, [this, file = path] { openAs(FileKind::Result, {file}); });
    if (path == document_.path()) {
      action->setText(tr("%1 (open)").arg(label));
      action->setEnabled(false);
    }
  }
  recentRuns_->addSeparator();
  recentRuns_->addAction(tr("The last %1 runs are kept here").arg(recent_runs::kept))
      ->setEnabled(false);
}

}  // namespace pfqi
