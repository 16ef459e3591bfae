#pragma once

#include <span>
#include <vector>

#include <QWidget>

#include "core/results/results.hpp"

namespace pfqi {

class Chip;

/// A chip for each arm, which hides and shows its curves.
class Legend : public QWidget {
  Q_OBJECT

 public:
  explicit Legend(QWidget* parent = nullptr);

  /// Shows them all.
  void setArms(std::span<const Arm> arms);
  void setRecommendedArm(int arm);
  [[nodiscard]] bool isShown(int arm) const;

 Q_SIGNALS:
  void shownArmsChanged();

 private:
  std::vector<Chip*> chips_;
};

}  // namespace pfqi
