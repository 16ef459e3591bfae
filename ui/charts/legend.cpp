#include "ui/charts/legend.hpp"

#include <set>
#include <utility>

#include "ui/widgets/chip.hpp"
#include "ui/widgets/flow_layout.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

Legend::Legend(QWidget* parent) : QWidget(parent) {
  setLayout(new FlowLayout(FlowLayout::Widths::Natural));
}

void Legend::setEntries(std::span<const Arm> arms, const QStringList& experiments) {
  std::set<Key> hidden;
  for (const auto& [key, chip] : arms_) {
    if (!chip->isChecked()) {
      hidden.insert(key);
    }
  }
  clear();
  for (const Arm& arm : arms) {
    if (Chip*& chip = arms_[keyOf(arm)]; chip == nullptr) {
      chip = addChip(displayText(arm.shortName),
                     tr("Click to hide or show these curves. A star marks the advised policy."));
      chip->setHue(arm.hue);
      chip->setChecked(!hidden.contains(keyOf(arm)));
    }
  }
  for (int dash = 0; experiments.size() > 1 && dash < experiments.size(); ++dash) {
    constexpr int widest = 260;
    experiments_.push_back(addChip(
        fontMetrics().elidedText(experiments[dash], Qt::ElideRight, widest), experiments[dash]));
    experiments_.back()->setDash(dash);
  }
}

void Legend::clear() {
  arms_.clear();
  experiments_.clear();
  qDeleteAll(findChildren<Chip*>());
}

void Legend::setAdvised(const Arm* arm) {
  for (const auto& [own, chip] : arms_) {
    chip->setStarred(arm != nullptr && own == keyOf(*arm));
  }
}

bool Legend::isShown(const Arm& arm, int dash) const {
  return (!arms_.contains(keyOf(arm)) || arms_.at(keyOf(arm))->isChecked()) &&
         (dash >= std::ssize(experiments_) || experiments_[dash]->isChecked());
}

Chip* Legend::addChip(const QString& text, const QString& help) {
  auto* chip = new Chip(text);
  chip->setChecked(true);
  chip->setToolTip(plainToolTip(help));
  connect(chip, &Chip::clicked, this, &Legend::shownChanged);
  layout()->addWidget(chip);
  return chip;
}

}  // namespace pfqi
