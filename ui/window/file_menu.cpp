#include "ui/window/file_menu.hpp"

#include "core/experiment/experiment_toml.hpp"
#include "ui/dialogs/dialogs.hpp"
#include "ui/document/document.hpp"
#include "ui/document/preferences.hpp"
#include "ui/document/write_file.hpp"
#include "ui/import/log_dialog.hpp"
#include "ui/import/prices_dialog.hpp"
#include "ui/import/sample_logs.hpp"
#include "ui/import/simulator_dialog.hpp"
#include "ui/study/gallery.hpp"
#include "ui/widgets/text.hpp"
#include "ui/window/export_menu.hpp"

namespace pfqi {

FileMenu::FileMenu(std::span<const Task> tasks, Document& document, const Viewer& viewer,
                   QWidget* window)
    : QMenu(tr("&File"), window),
      tasks_(tasks),
      document_(document),
      chooser_(window),
      exports_(new ExportMenu(tasks, document, viewer, chooser_, window)) {
  addAction(tr("&Open…"), QKeySequence::Open, this, &FileMenu::chooseFilesToOpen)
      ->setObjectName("open");
  addAction(tr("Open a Fol&der…"), this, [this] {
    chooser_.chooseFolder([this](const std::string& path) { open({path}); });
  })->setObjectName("open-folder");
  addAction(tr("S&tudies…"), tr("Ctrl+G"), this, &FileMenu::studiesAsked);
  addAction(tr("&Your Simulator…"), this, [this] {
    askForSimulator({});
  })->setObjectName("your-simulator");
  addSamples();
  QMenu* recentFiles = addMenu(tr("Recent &Files"));
  recentFiles->setObjectName("recent-files");
  recentRuns_ = addMenu(tr("&Recent Runs"));
  recentRuns_->setObjectName("recent-runs");
  addSeparator();
  QAction* saveAs = addAction(tr("&Save As…"), QKeySequence::Save, this, [this] {
    chooser_.chooseToSave(tr("Save Result As"), fileStem(document_.shown().problem.subject),
                          ".pfqi",
                          [this](const QString& path) { document_.saveAs(path.toStdString()); });
  });
  saveAs->setObjectName("save-as");
  saveAs->setEnabled(false);
  addMenu(exports_);
  addSeparator();
  addAction(tr("&Close"), tr("Ctrl+W"), this, &FileMenu::closeExperiment)->setObjectName("close");
  addAction(tr("&Quit"), tr("Ctrl+Q"), window, &QWidget::close);

  connect(recentFiles, &QMenu::aboutToShow, this,
          [this, recentFiles] { listRecentFiles(*recentFiles); });
  connect(&document, &Document::opened, this, &FileMenu::rememberFile);
  connect(&document, &Document::saved, this, &FileMenu::rememberFile);
  connect(recentRuns_, &QMenu::aboutToShow, this, &FileMenu::listRecentRuns);
  connect(&document, &Document::summaryChanged, saveAs,
          [this, saveAs] { saveAs->setEnabled(document_.shown().hasCheckpoints()); });
  connect(&document, &Document::fileFailed, window,
          [window](const QString& title, const QString& message) {
            showError(window, title, message);
          });
}

void FileMenu::showStudies(const Subject& current) {
  auto* gallery = new Gallery(tasks_, current, document_.inTraining() == nullptr, parentWidget());
  connect(gallery, &Gallery::chosen, this, &FileMenu::studyChosen);
  gallery->open();
}

void FileMenu::chooseFilesToOpen() {
  chooser_.chooseToOpen(tr("Results, logs, prices and experiments "
                           "(*.pfqi *.csv *.tsv *.txt *.gz *.xlsx *.npz *.h5 *.hdf5 *.toml)"),
                        [this](const std::vector<std::string>& paths) { open(paths); });
}

void FileMenu::open(const std::vector<std::string>& paths, Code code) {
  read([this, paths, code] {
    return [this, paths, code, kind = kindOf(paths.front())] {
      if (kind != FileKind::Script && kind != FileKind::Fmu) {
        openAs(kind, paths);
        return;
      }
      Experiment draft;
      (kind == FileKind::Script ? draft.simulator.gym : draft.simulator.fmu) = paths.front();
      SimulatorDialog* dialog = askForSimulator(draft);
      if (code == Code::Runs) {
        dialog->agree();
      }
    };
  });
}

void FileMenu::openAs(FileKind kind, const std::vector<std::string>& paths) {
  const std::string& path = paths.front();
  if (kind == FileKind::Prices) {
    review({.task = "trading", .trading = {.prices = {.files = paths}}});
  } else if (kind == FileKind::Log) {
    review({.task = std::string(logTaskName), .log = {.files = paths}});
  } else if (paths.size() > 1 && kind == FileKind::Experiment) {
    showError(parentWidget(), tr("Open one experiment at a time."),
              tr("Only logs, price files or results open together."));
  } else if (kind == FileKind::Experiment) {
    openExperiment(path);
  } else {
    document_.open({paths.begin(), paths.end()});
  }
}

void FileMenu::openExperiment(const std::string& path) {
  const auto take = [this, path](const Problem& problem) {
    rememberFile(path);
    Q_EMIT experimentOpened(problem.subject, problem.experiment);
  };
  read([this, path, take, tasks = tasks_]() -> BackgroundJobs::Answer {
    const PartialExperiment given = readExperimentFile(path);
    if (draftOf(given).task != ownTaskName) {
      return std::bind_front(take, resolve(tasks, given));
    }
    return [this, given, take] {
      auto* dialog = new SimulatorDialog(tasks_, draftOf(given), {}, parentWidget());
      connect(dialog, &ImportDialog::imported, this, [this, given, take](const Subject& subject) {
        read([=] { return std::bind_front(take, resolveOver(subject, given)); });
      });
      dialog->open();
    };
  });
}

SimulatorDialog* FileMenu::askForSimulator(const Experiment& draft) {
  auto* dialog = new SimulatorDialog(tasks_, draft, {}, parentWidget());
  connect(dialog, &ImportDialog::imported, this, &FileMenu::imported);
  dialog->open();
  return dialog;
}

void FileMenu::startSimulatorOf(const Subject& subject) {
  auto* dialog =
      new SimulatorDialog(tasks_, subject.preset(Preset::Quick), subject, parentWidget());
  connect(dialog, &ImportDialog::imported, this,
          [this, shelf = subject.data().shelf](const Subject& started) {
            const OpenExperiment& shown = document_.shown();
            if (shown.problem.subject.data().shelf == shelf && &shown != document_.inTraining()) {
              document_.attach(started);
            } else {
              Q_EMIT imported(started);
            }
          });
  dialog->open();
}

void FileMenu::addSamples() {
  QMenu* menu = addMenu(tr("Open a Sample &Log"));
  for (const SampleLog& sample : sampleLogs()) {
    menu->addAction(sample.title, this, [this, sample] { openSample(sample); })
        ->setObjectName(displayText(sample.file));
  }
}

void FileMenu::openSample(const SampleLog& sample) {
  read([this, sample] {
    const std::filesystem::path path = recent_runs::folder().parent_path() / sample.file;
    std::filesystem::create_directories(path.parent_path());
    writeFile(pathText(path), sample.text, {});
    Experiment draft{.task = std::string(logTaskName), .log = {.files = {path}}};
    draft.timing.stepSeconds = sample.stepSeconds;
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
  if (draft.task == ownTaskName && draft.log.files.empty()) {
    askForSimulator(draft)->agree();  // It is running already.
    return;
  }
  ImportDialog* dialog =
      draft.log.files.empty()
          ? static_cast<ImportDialog*>(new PricesDialog(tasks_, draft, parentWidget()))
          : new LogDialog(tasks_, draft, parentWidget());
  connect(dialog, &ImportDialog::imported, this,
          [this, dialog, files = draft.log.files](const Subject& subject) {
            if (files.size() == 1) {
              rememberFile(files.front());
            }
            if (dialog->draft().task == ownTaskName) {
              askForSimulator(dialog->draft());
            } else {
              Q_EMIT imported(subject);
            }
          });
  dialog->open();
}

void FileMenu::askToStop(const QString& verb, std::function<void()> proceed) {
  askFirst(parentWidget(), tr("Stop the training?"),
           tr("Its points so far stay in its file, and it can be resumed from there."), verb,
           std::move(proceed));
}

void FileMenu::closeExperiment() {
  if (&document_.shown() == document_.inTraining()) {
    askToStop(tr("Stop and Close"), [this] { document_.close(); });
  } else {
    document_.close();
  }
}

void FileMenu::rememberFile(const std::filesystem::path& path) {
  constexpr int kept = 10;
  if (!recent_runs::holds(path)) {
    Preferences preferences;
    QStringList paths = preferences.value("recent").toStringList();
    paths.prepend(QFileInfo(path).absoluteFilePath());
    paths.removeDuplicates();
    preferences.setValue("recent", paths.mid(0, kept));
  }
}

void FileMenu::listRecentFiles(QMenu& menu) {
  menu.clear();
  for (const QString& path : Preferences().value("recent").toStringList()) {
    menu.addAction(QString(path).replace('&', "&&"), this,
                   [this, path] { open({path.toStdString()}); });
  }
  if (menu.isEmpty()) {
    menu.addAction(tr("Files that you open or save are listed here"))->setEnabled(false);
  }
}

void FileMenu::listRecentRuns() {
  recentRuns_->clear();
  for (const auto& [path, name] : recent_runs::list()) {
    const QString label = QString(name).replace('&', "&&");
    QAction* action = recentRuns_->addAction(
        label, this, [this, file = path] { openAs(FileKind::Result, {file}); });
    if (path == document_.shown().path) {
      action->setText(tr("%1 (open)").arg(label));
      action->setEnabled(false);
    }
  }
  recentRuns_->addSeparator();
  recentRuns_->addAction(tr("The last %1 runs are kept here").arg(recent_runs::kept))
      ->setEnabled(false);
}

}  // namespace pfqi
