#include "ui/form/persistence_field.hpp"

#include <set>

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>

#include "core/base/text.hpp"
#include "core/results/number_text.hpp"
#include "ui/widgets/chip.hpp"
#include "ui/widgets/flow_layout.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

PersistenceField::PersistenceField()
    : SettingField(findSetting("k")),
      flow_(new FlowLayout(FlowLayout::Widths::Equal)),
      other_(new QLineEdit) {
  auto* heading = new QHBoxLayout;
  heading->addWidget(makePlainLabel(displayText(setting().label)));
  addRow(heading);
  addRow(flow_);

  other_->setPlaceholderText(tr("Another k, such as 3, 6"));
  other_->setAccessibleName(tr("Another k"));
  auto* add = new QToolButton;
  add->setText(tr("Add"));
  add->setEnabled(false);
  auto* row = new QHBoxLayout;
  row->addWidget(other_);
  row->addWidget(add);
  addRow(row);

  connect(other_, &QLineEdit::textEdited, this, &SettingField::edited);
  connect(other_, &QLineEdit::textChanged, add,
          [add](const QString& typed) { add->setEnabled(!typed.isEmpty()); });
  connect(other_, &QLineEdit::returnPressed, this, &PersistenceField::addTyped);
  connect(add, &QToolButton::clicked, this, &PersistenceField::addTyped);
}

QString PersistenceField::text() const {
  QStringList parts;
  for (const auto& [persistence, chip] : chips_) {
    if (chip->isChecked()) {
      parts << QString::number(persistence);
    }
  }
  parts << other_->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts);
  return parts.join(',');
}

void PersistenceField::setText(const QString& text) {
  std::set<int> chosen;
  for (const QString& part : text.split(',')) {
    chosen.insert(part.toInt());
  }
  std::set<int> offered{1, 2, 4, 8, 16, 32, 64, 128};
  offered.insert(chosen.begin(), chosen.end());

  for (const auto& [persistence, chip] : std::exchange(chips_, {})) {
    delete chip;
  }
  QWidget* previous = other_;
  for (const int persistence : offered) {
    auto* chip = new Chip(QString::number(persistence), this);
    chip->setChecked(chosen.contains(persistence));
    connect(chip, &Chip::clicked, this, &SettingField::edited);
    flow_->addWidget(chip);
    setTabOrder(std::exchange(previous, chip), chip);
    chips_[persistence] = chip;
  }
  setTabOrder(previous, other_);
  setStepSeconds(stepSeconds_);
  other_->clear();
}

void PersistenceField::setStepSeconds(double seconds) {
  stepSeconds_ = seconds;
  for (const auto& [persistence, chip] : chips_) {
    chip->setCaption(
        displayText(seconds > 0 ? rateText(seconds, persistence) : counted(persistence, "step")));
  }
}

void PersistenceField::addTyped() {
  if (problem().isEmpty()) {
    setText(text());
  }
}

}  // namespace pfqi
