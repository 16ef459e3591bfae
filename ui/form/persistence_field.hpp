#pragma once

#include <map>
#include <optional>

#include "ui/form/setting_field.hpp"

class QLineEdit;

namespace pfqi {

class Chip;
class FlowLayout;

/// The set of k, as chips to click and a box for any other k.
class PersistenceField : public SettingField {
  Q_OBJECT

 public:
  PersistenceField();

  /// What is typed in the box counts even before it is added.
  [[nodiscard]] QString text() const override;
  void setText(const QString& text) override;

  /// The control frequency at k = 1, if it is known.
  void setStepSeconds(double seconds);

 private:
  void addTyped();

  std::map<int, Chip*> chips_;  ///< By k.
  FlowLayout* flow_;
  QLineEdit* other_;
  double stepSeconds_ = 0;
};

}  // namespace pfqi
