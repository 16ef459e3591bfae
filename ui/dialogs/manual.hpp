#pragma once

#include <QDialog>

namespace pfqi {

/// The README and the pages of docs/, which are built into the program. It deletes itself when
/// closed.
class Manual : public QDialog {
  Q_OBJECT

 public:
  explicit Manual(QWidget* parent);
};

}  // namespace pfqi
