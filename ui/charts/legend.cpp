#include "ui/charts/legend.hpp"

#include <utility>

#include "ui/widgets/chip.hpp"
#include "ui/widgets/flow_layout.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

Legend::Legend(QWidget* parent) : QWidget(parent) {
  setLayout(new FlowLayout(FlowLayout::Widths::Natural));
}

void Legend::setArms(std::span<const Arm> arms) {
  qDeleteAll(std::exchange(chips_, {}));
  for (const Arm& arm : arms) {
    auto* chip = new Chip(displayText(arm.name));
    chip->setArm(static_cast<int>(chips_.size()));
    chip->setChecked(true);
    chip->setToolTip(tr("Click to hide or show these curves. A star marks the recommendation."));
    connect(chip, &Chip::toggled, this, &Legend::shownArmsChanged);
    layout()->addWidget(chip);
    chips_.push_back(chip);
  }
}

void Legend::setRecommendedArm(int arm) {
  for (int index = 0; index < std::ssize(chips_); ++index) {
    chips_[index]->setStarred(index == arm);
  }
}

bool Legend::isShown(int arm) const {
  return chips_[arm]->isChecked();
}

}  // namespace pfqi
