#pragma once

#include <functional>
#include <string>
#include <vector>

#include <QFileDialog>

namespace pfqi {

/// Asks for files, starting where the user last chose one. Each call returns at once, and calls
/// `use` later unless the user cancels.
class FileChooser {
 public:
  explicit FileChooser(QWidget* window) : window_(window) {}

  void chooseToOpen(const QString& filter,
                    std::function<void(const std::vector<std::string>&)> use);
  void chooseFolder(std::function<void(const std::string&)> use);
  /// Adds the suffix if it is missing, and asks before giving the path of a file that exists.
  void chooseToSave(const QString& title, const QString& stem, const QString& suffix,
                    std::function<void(const QString&)> use);

 private:
  QFileDialog* makeDialog(const QString& title, const QString& filter,
                          std::function<void(const QStringList&)> use);

  QWidget* window_;
  QString folder_ = QDir::homePath();
};

}  // namespace pfqi
