#pragma once

#include "ui/import/import_dialog.hpp"

namespace pfqi {

class PricesDialog : public ImportDialog {
  Q_OBJECT

 public:
  /// The draft names at least one price file. The tasks must outlive the dialog.
  PricesDialog(std::span<const Task> tasks, const Experiment& draft, QWidget* parent);

 protected:
  void startReading() override;

 private:
  static Reading read(std::span<const Task> tasks, const Experiment& draft, JobControl& control);
};

}  // namespace pfqi
