#pragma once

#include <map>
#include <span>
#include <vector>

#include <QWidget>

#include "core/experiment/arms.hpp"

namespace pfqi {

class Chip;

/// Chips that hide and show curves: one for each colour, and one for each experiment's kind of
/// line.
class Legend : public QWidget {
  Q_OBJECT

 public:
  explicit Legend(QWidget* parent = nullptr);

  /// Arms that differ only in their variant share a chip, and one that was hidden stays so. The
  /// experiments go by their dashes, and a single one needs no chip.
  void setEntries(std::span<const Arm> arms, const QStringList& experiments);
  void clear();
  /// Null for none.
  void setAdvised(const Arm* arm);
  [[nodiscard]] bool isShown(const Arm& arm, int dash) const;

 Q_SIGNALS:
  void shownChanged();

 private:
  using Key = std::pair<int, std::string>;

  static Key keyOf(const Arm& arm) { return {arm.persistence, arm.optionSet}; }
  Chip* addChip(const QString& text, const QString& help);

  std::map<Key, Chip*> arms_;
  std::vector<Chip*> experiments_;
};

}  // namespace pfqi
