#include "ui/window/file_menu.hpp"

#include "core/experiment/file_kind.hpp"
#include "ui/document/document.hpp"
#include "ui/document/recent_runs.hpp"
#include "ui/import/prices_dialog.hpp"
#include "ui/widgets/text.hpp"
#include "ui/window/dialogs.hpp"

namespace pfqi {

FileMenu::FileMenu(Document& document, QWidget* window)
    : QMenu(tr("&File"), window), document_(document), folder_(QDir::homePath()) {
  addAction(tr("&Open…"), QKeySequence::Open, this, &FileMenu::chooseFilesToOpen)
      ->setObjectName("open");
  recentRuns_ = addMenu(tr("&Recent Runs"));
  recentRuns_->setObjectName("recent-runs");
  QAction* saveAs =
      addAction(tr("&Save As…"), QKeySequence::Save, this, &FileMenu::chooseFileToSave);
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

void FileMenu::open(const std::vector<std::string>& paths) {
  if (kindOf(paths.front()) == FileKind::Prices) {
    Experiment draft;
    draft.priceFiles = paths;
    review(draft);
  } else if (paths.size() > 1) {
    showError(parentWidget(), tr("Open one file at a time."),
              tr("Only price files open together."));
  } else {
    unlessTraining(tr("Stop and Open"), [this, path = paths.front()] { document_.open(path); });
  }
}

void FileMenu::review(const Experiment& draft) {
  auto* dialog = new PricesDialog(draft, parentWidget());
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

void FileMenu::chooseFilesToOpen() {
  QFileDialog* dialog = makeFileDialog(
      tr("Open"), tr("Results and prices (*.pfqi *.csv *.tsv *.txt);;All files (*)"));
  dialog->setFileMode(QFileDialog::ExistingFiles);
  const auto use = [this](const QStringList& names) {
    std::vector<std::string> paths;
    std::ranges::transform(names, std::back_inserter(paths), &QString::toStdString);
    open(paths);
  };
  connect(dialog, &QFileDialog::filesSelected, this, use, Qt::QueuedConnection);
  dialog->open();
}

void FileMenu::chooseFileToSave() {
  QFileDialog* dialog = makeFileDialog(tr("Save Result As"), tr("Results (*.pfqi);;All files (*)"));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  // A system's dialog would ask about the name as typed, before it has its suffix.
  dialog->setOption(QFileDialog::DontConfirmOverwrite);
  dialog->selectFile(displayText(document_.task().name) + ".pfqi");
  const auto use = [this](const QString& name) {
    save(name.endsWith(".pfqi") ? name : name + ".pfqi");
  };
  connect(dialog, &QFileDialog::fileSelected, this, use, Qt::QueuedConnection);
  dialog->open();
}

QFileDialog* FileMenu::makeFileDialog(const QString& title, const QString& filter) {
  auto* dialog = new QFileDialog(parentWidget(), title, folder_, filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QFileDialog::filesSelected, this,
          [this](const QStringList& names) { folder_ = QFileInfo(names.first()).absolutePath(); });
  return dialog;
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
    QAction* action = recentRuns_->addAction(label, this, [this, file = path] { open({file}); });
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
