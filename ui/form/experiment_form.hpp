#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include <QScrollArea>

#include "core/problem/problem.hpp"

class QComboBox;
class QLabel;
class QToolButton;

namespace pfqi {

class DataSource;
class OptionSetsField;
class PersistenceField;
class SceneView;
class SettingField;

/// Sets up an experiment: a subject, a preset, and a field for each of settings().
class ExperimentForm : public QScrollArea {
  Q_OBJECT

 public:
  /// Starts at the first task's quick preset. The tasks must outlive the form.
  explicit ExperimentForm(std::span<const Task> tasks, QWidget* parent = nullptr);

  void setExperiment(const Subject& subject, const Experiment& experiment);
  /// An experiment on a built-in task, to be run on any prices that are loaded.
  void setStudy(Experiment experiment);
  /// Takes what was imported, and the rest from the preset.
  void adopt(const Subject& imported);
  [[nodiscard]] const Subject& subject() const;
  /// Empty while a field is invalid.
  [[nodiscard]] const std::optional<Problem>& problem() const { return problem_; }
  /// The label of the first invalid field, or nothing.
  [[nodiscard]] QString invalidSetting() const;

 Q_SIGNALS:
  void changed();
  void filesAsked();
  void studiesAsked();
  void simulatorAsked();
  /// Of the simulator that the result on show names.
  void startAsked();
  void reviewAsked(const pfqi::Experiment& experiment);

 private:
  QLayout* makeChoosers();
  QLayout* makeFields();
  [[nodiscard]] Experiment preset() const;
  /// Puts it in its task's place in the list, or else in the last, and returns that place.
  int offer(const Subject& subject);
  [[nodiscard]] bool shows(const Setting& setting, const Experiment& experiment) const;
  void loadPreset();
  void takeEdit(const SettingField& field);
  void readFields();

  std::span<const Task> tasks_;
  /// One for each entry of the list, so an import is kept while another task is chosen.
  std::vector<Subject> subjects_;
  int chosen_ = 0;
  std::optional<Problem> problem_;
  Algorithm algorithm_ = Algorithm::Pfqi;  ///< Like the task, it chooses the preset.

  QComboBox* taskBox_;
  SceneView* picture_;
  QLabel* summary_;
  DataSource* source_;
  QComboBox* presetBox_;
  QWidget* changedRow_;
  PersistenceField* persistences_;
  OptionSetsField* optionSets_;
  QToolButton* advancedButton_;
  std::vector<SettingField*> fields_;
  std::map<std::string_view, QLabel*> headings_;  ///< By group.
};

}  // namespace pfqi
