#pragma once

#include <optional>
#include <span>
#include <vector>

#include <QDialog>

#include "core/experiment/partial_experiment.hpp"
#include "core/task/task.hpp"

class QComboBox;
class QLabel;
class QListWidget;

namespace pfqi {

/// The studies that ship with the program, each on any task where it makes sense.
class Gallery : public QDialog {
  Q_OBJECT

 public:
  /// Deletes itself when it closes. The tasks must outlive it.
  Gallery(std::span<const Task> tasks, bool mayRun, QWidget* parent);

 Q_SIGNALS:
  void chosen(const pfqi::Experiment& experiment, bool run);

 private:
  struct Entry {
    QString title;
    QString description;
    PartialExperiment experiment;
  };

  static Entry read(std::string_view toml);
  [[nodiscard]] std::optional<Experiment> experimentOn(const Task& task) const;
  void showEntry();
  void finish(bool run);

  std::span<const Task> tasks_;
  std::vector<Entry> entries_;
  QListWidget* list_;
  QLabel* description_;
  QComboBox* task_;
};

}  // namespace pfqi
