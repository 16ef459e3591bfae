#include "ui/dialogs/file_chooser.hpp"

#include <algorithm>
#include <utility>

#include "ui/dialogs/dialogs.hpp"

namespace pfqi {

void FileChooser::chooseToOpen(const QString& filter,
                               std::function<void(const std::vector<std::string>&)> use) {
  QFileDialog* dialog =
      makeDialog(QObject::tr("Open"), filter, [use = std::move(use)](const QStringList& names) {
        std::vector<std::string> paths;
        std::ranges::transform(names, std::back_inserter(paths), &QString::toStdString);
        use(paths);
      });
  dialog->setFileMode(QFileDialog::ExistingFiles);
  dialog->open();
}

void FileChooser::chooseFolder(std::function<void(const std::string&)> use) {
  QFileDialog* dialog = makeDialog(
      QObject::tr("Open a Folder"), QObject::tr("Folders (*)"),
      [use = std::move(use)](const QStringList& names) { use(names.first().toStdString()); });
  dialog->setFileMode(QFileDialog::Directory);
  dialog->setOption(QFileDialog::ShowDirsOnly);
  dialog->open();
}

void FileChooser::chooseToSave(const QString& title, const QString& stem, const QString& suffix,
                               std::function<void(const QString&)> use) {
  QFileDialog* dialog = makeDialog(
      title, '*' + suffix,
      [window = window_, suffix, use = std::move(use)](const QStringList& names) {
        const QString path =
            names.first().endsWith(suffix) ? names.first() : names.first() + suffix;
        if (!QFileInfo::exists(path)) {
          use(path);
          return;
        }
        askFirst(
            window, QObject::tr("Replace “%1”?").arg(QFileInfo(path).fileName()),
            QObject::tr("A file of this name is already there, and what it holds will be lost."),
            QObject::tr("Replace"), [use, path] { use(path); });
      });
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  // A system's dialog would ask about the name as typed, before it has its suffix.
  dialog->setOption(QFileDialog::DontConfirmOverwrite);
  dialog->selectFile(stem + suffix);
  dialog->open();
}

QFileDialog* FileChooser::makeDialog(const QString& title, const QString& filter,
                                     std::function<void(const QStringList&)> use) {
  auto* dialog = new QFileDialog(window_, title, folder_, filter + QObject::tr(";;All files (*)"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  const auto chosen = [this, use = std::move(use)](const QStringList& names) {
    folder_ = QFileInfo(names.first()).absolutePath();
    use(names);
  };
  QObject::connect(dialog, &QFileDialog::filesSelected, window_, chosen, Qt::QueuedConnection);
  return dialog;
}

}  // namespace pfqi
