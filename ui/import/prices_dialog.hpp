#pragma once

#include "ui/import/import_dialog.hpp"

namespace pfqi {

class PricesDialog : public ImportDialog {
  Q_OBJECT

 public:
  /// The draft names at least one price file.
  PricesDialog(const Experiment& draft, QWidget* parent);

 private:
  static Reading read(Experiment draft, ReadControl& control);
};

}  // namespace pfqi
