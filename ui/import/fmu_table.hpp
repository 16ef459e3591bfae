#pragma once

#include <vector>

#include <QTableWidget>

#include "core/outside/session.hpp"

namespace pfqi {

/// An FMU's variables, among which the user picks the inputs with their levels, the outputs, and
/// the ranges of the starts.
class FmuTable : public QTableWidget {
  Q_OBJECT

 public:
  FmuTable();

  /// Shows what the source has chosen, or else the model's own inputs and outputs.
  void setVariables(const std::vector<FmuVariable>& variables, const SimulatorSource& source);
  void writeTo(SimulatorSource& source) const;

 Q_SIGNALS:
  void edited();
};

}  // namespace pfqi
