#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include <QScrollArea>

#include "core/experiment/settings.hpp"
#include "core/task/task.hpp"

class QComboBox;
class QLabel;
class QToolButton;

namespace pfqi {

class DataSource;
class OptionSetsField;
class PersistenceField;
class SceneView;
class SettingField;

/// Sets up an experiment: a task, a preset, and a field for each of settings().
class ExperimentForm : public QScrollArea {
  Q_OBJECT

 public:
  /// Starts at the first task's quick preset. The tasks must outlive the form.
  explicit ExperimentForm(std::span<const Task> tasks, QWidget* parent = nullptr);

  void setExperiment(const Experiment& experiment);
  /// The same, on any prices that are loaded.
  void setStudy(Experiment experiment);
  /// Takes the task and the inputs of an import, and the rest from the preset.
  void adopt(const Experiment& imported);
  [[nodiscard]] const Task& task() const;
  /// Empty while a field is invalid.
  [[nodiscard]] const std::optional<Experiment>& experiment() const { return experiment_; }
  /// The label of the first invalid field, or nothing.
  [[nodiscard]] QString invalidSetting() const;

 Q_SIGNALS:
  void changed();
  void filesAsked();
  void studiesAsked();
  void reviewAsked(const pfqi::Experiment& experiment);

 private:
  QLayout* makeChoosers();
  QLayout* makeFields();
  [[nodiscard]] Experiment preset() const;
  [[nodiscard]] bool logChosen() const;
  /// As the last entry of the list of tasks.
  void offerLog(const Experiment& experiment);
  [[nodiscard]] bool shows(const Setting& setting, const Experiment& experiment) const;
  void loadPreset();
  void takeEdit(const SettingField& field);
  void readFields();

  std::span<const Task> tasks_;
  std::optional<Experiment> experiment_;
  Algorithm algorithm_ = Algorithm::Pfqi;  ///< Like the task, it chooses the preset.
  // The latest imports, kept while another task is chosen.
  Experiment prices_;
  Experiment log_;
  Task logTask_;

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
