#include "ui/import/prices_dialog.hpp"

#include "core/base/input_error.hpp"
#include "core/prices/read_prices.hpp"
#include "ui/document/job_progress.hpp"
#include "ui/form/setting_field.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

PricesDialog::PricesDialog(std::span<const Task> tasks, const Experiment& draft, QWidget* parent)
    : ImportDialog(tasks, filesText(draft.trading.prices.files), draft, parent) {
  setWindowTitle(tr("Prices"));
  for (const Setting& setting : settings()) {
    if (setting.concernsPrices()) {
      addField(makeSettingField(setting), settings_);
    }
  }
  resize(960, 400);
}

void PricesDialog::startReading() {
  progress_->run(tr("Reading"), [this, tasks = tasks_, draft = draft_](JobControl& control) {
    return [this, reading = read(tasks, draft, control)] { endReading(reading); };
  });
}

ImportDialog::Reading PricesDialog::read(std::span<const Task> tasks, const Experiment& draft,
                                         JobControl& control) {
  try {
    const Subject subject = loadSubject(tasks, draft, control);
    return {subject, summaryText(*subject.data().prices)};
  } catch (const InputError& error) {
    // If the files can be read but leave too few days, their summary shows where the rest went.
    return {std::nullopt, summaryText(readPrices(draft.trading.prices, control)), {error.what()}};
  }
}

}  // namespace pfqi
