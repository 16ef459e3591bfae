#include "ui/window/file_menu.hpp"

#include "ui/document/document.hpp"
#include "ui/document/recent_runs.hpp"
#include "ui/widgets/text.hpp"
#include "ui/window/dialogs.hpp"

namespace pfqi {

FileMenu::FileMenu(Document& document, QWidget* window)
    : QMenu(tr("&File"), window), document_(document), folder_(QDir::homePath()) {
  addAction(tr("&Open…"), QKeySequence::Open, this, [this] {
    chooseFile(QFileDialog::AcceptOpen);
  })->setObjectName("open");
  recentRuns_ = addMenu(tr("&Recent Runs"));
  recentRuns_->setObjectName("recent-runs");
  QAction* saveAs = addAction(tr("&Save As…"), QKeySequence::Save, this,
                              [this] { chooseFile(QFileDialog::AcceptSave); });
  saveAs->setObjectName("save-as");
  saveAs->setEnabled(false);
  addSeparator();
  addAction(tr("&Quit"), tr("Ctrl+Q"), window, &QWidget::close);

  connect(recentRuns_, &QMenu::aboutToShow, this, &FileMenu::listRecentRuns);
  connect(&document, &Document::summaryChanged, saveAs,
          [this, saveAs] { saveAs->setEnabled(document_.hasCheckpoints()); });
  connect(&document, &Document::fileFailed, window,
          [window](const QString& title, const QString& message) {
            showError(window, title, message);
          });
}

void FileMenu::open(const std::filesystem::path& path) {
  unlessTraining(tr("Stop and Open"), [this, path] { document_.open(path); });
}

void FileMenu::unlessTraining(const QString& verb, std::function<void()> proceed) {
  if (document_.isTraining()) {
    askFirst(parentWidget(), tr("Stop the training?"),
             tr("Its points so far stay under File > Recent Runs."), verb, std::move(proceed));
  } else {
    proceed();
  }
}

void FileMenu::chooseFile(QFileDialog::AcceptMode mode) {
  const bool saving = mode == QFileDialog::AcceptSave;
  auto* dialog = new QFileDialog(parentWidget(), saving ? tr("Save Result As") : tr("Open Result"),
                                 folder_, tr("Results (*.pfqi);;All files (*)"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setAcceptMode(mode);
  if (saving) {
    // A system's dialog would ask about the name as typed, before it has its suffix.
    dialog->setOption(QFileDialog::DontConfirmOverwrite);
    dialog->selectFile(displayText(document_.task().name) + ".pfqi");
  } else {
    dialog->setFileMode(QFileDialog::ExistingFile);
  }
  const auto use = [this, saving](const QString& name) {
    folder_ = QFileInfo(name).absolutePath();
    if (saving) {
      save(name.endsWith(".pfqi") ? name : name + ".pfqi");
    } else {
      open(name.toStdString());
    }
  };
  connect(dialog, &QFileDialog::fileSelected, this, use, Qt::QueuedConnection);
  dialog->open();
}

void FileMenu::save(const QString& name) {
  const auto write = [this, name] { document_.saveAs(name.toStdString()); };
  if (QFileInfo::exists(name)) {
    askFirst(parentWidget(), tr("Replace “%1”?").arg(QFileInfo(name).fileName()),
             tr("A file of this name is already there, and what it holds will be lost."),
             tr("Replace"), write);
  } else {
    write();
  }
}

void FileMenu::listRecentRuns() {
  recentRuns_->clear();
  for (const auto& [path, label] : recent_runs::list()) {
    QAction* action = recentRuns_->addAction(label, this, [this, file = path] { open(file); });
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
