#include "ui/form/option_sets_field.hpp"

#include <QHBoxLayout>
#include <QLabel>

#include "ui/widgets/chip.hpp"
#include "ui/widgets/flow_layout.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

OptionSetsField::OptionSetsField()
    : SettingField(findSetting("option-sets")), flow_(new FlowLayout(FlowLayout::Widths::Natural)) {
  auto* row = new QHBoxLayout;
  row->addWidget(makePlainLabel(displayText(setting().label)), 1);
  row->addLayout(flow_, 1);
  addRow(row);
}

void OptionSetsField::offer(const std::vector<std::string>& names) {
  qDeleteAll(findChildren<Chip*>());
  for (const std::string& name : names) {
    auto* chip = new Chip(displayText(name), this);
    connect(chip, &Chip::clicked, this, &SettingField::edited);
    flow_->addWidget(chip);
  }
}

QString OptionSetsField::text() const {
  QStringList names;
  for (const Chip* chip : findChildren<Chip*>()) {
    if (chip->isChecked()) {
      names << chip->text();
    }
  }
  return names.empty() ? "none" : names.join(',');
}

void OptionSetsField::setText(const QString& text) {
  for (Chip* chip : findChildren<Chip*>()) {
    chip->setChecked(text.contains(chip->text(), Qt::CaseInsensitive));
  }
}

}  // namespace pfqi
