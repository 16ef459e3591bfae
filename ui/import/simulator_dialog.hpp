#pragma once

#include <optional>

#include "core/outside/session.hpp"
#include "ui/dialogs/file_chooser.hpp"
#include "ui/import/import_dialog.hpp"

class QComboBox;

namespace pfqi {

class FmuTable;
class SceneView;

/// Sets up the user's own simulator, and shows what was understood of it with a test episode. No
/// program runs until the user has seen it and agreed.
class SimulatorDialog : public ImportDialog {
  Q_OBJECT

 public:
  /// With a result's subject, it starts the simulator for that, and otherwise for a new one.
  SimulatorDialog(std::span<const Task> tasks, const Experiment& draft,
                  std::optional<Subject> ofResult, QWidget* parent);

  /// To the program as the dialog now names it.
  void agree();

 protected:
  void startReading() override;
  void dropReading() override;

 private:
  enum class Kind { Gymnasium, Fmu, Command };

  struct Outcome {
    Reading reading;
    std::optional<std::vector<FmuVariable>> variables;
  };

  void addFields();
  void addProgramField(std::string_view key, const QString& example, const QString& filter);
  void showKind();
  /// The draft with only the kind of simulator that is chosen.
  [[nodiscard]] Experiment chosen() const;
  static Reading read(std::span<const Task> tasks, const Experiment& draft,
                      const std::optional<Subject>& ofResult, JobControl& control);
  void showOutcome(const Outcome& outcome);

  std::optional<Subject> ofResult_;
  std::string agreed_;     ///< The text of a program.
  std::string tabulated_;  ///< The FMU whose variables are on show.
  FileChooser chooser_;
  QComboBox* kind_;
  QPushButton* start_;
  FmuTable* variables_;
  SceneView* frame_;
  SceneView* traces_;
};

}  // namespace pfqi
