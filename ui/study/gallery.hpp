#pragma once

#include <optional>
#include <span>
#include <vector>

#include <QDialog>

#include "core/experiment/partial_experiment.hpp"
#include "core/problem/subject.hpp"

class QComboBox;
class QLabel;
class QListWidget;

namespace pfqi {

/// The studies that ship with the program, each on any task where it makes sense.
class Gallery : public QDialog {
  Q_OBJECT

 public:
  /// Deletes itself when it closes. The tasks must outlive it. If `current` is the user's own
  /// simulator, that is offered first.
  Gallery(std::span<const Task> tasks, const Subject& current, bool mayRun, QWidget* parent);

 Q_SIGNALS:
  void chosen(const pfqi::Experiment& experiment, bool run);

 private:
  struct Entry {
    QString title;
    QString description;
    PartialExperiment experiment;
  };

  static Entry read(std::string_view toml);
  [[nodiscard]] std::optional<Experiment> experimentOn(const Subject& subject) const;
  void showEntry();
  void finish(bool run);

  std::span<const Task> tasks_;
  std::vector<Subject> subjects_;
  std::vector<Entry> entries_;
  QListWidget* list_;
  QLabel* description_;
  QComboBox* task_;
};

}  // namespace pfqi
