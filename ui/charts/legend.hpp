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

  /// Arms of one short name share a chip, and one that was hidden stays so. The experiments go by
  /// their dashes, and a single one needs no chip.
  void setEntries(std::span<const Arm> arms, const QStringList& experiments);
  void clear();
  /// By its short name; none if empty.
  void setRecommended(const std::string& name);
  [[nodiscard]] bool isShown(const std::string& name, int dash) const;

 Q_SIGNALS:
  void shownChanged();

 private:
  Chip* addChip(const QString& text, const QString& help);

  std::map<std::string, Chip*> arms_;
  std::vector<Chip*> experiments_;
};

}  // namespace pfqi
