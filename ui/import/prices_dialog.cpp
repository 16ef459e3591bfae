#include "ui/import/prices_dialog.hpp"

#include "core/base/input_error.hpp"
#include "core/prices/read_prices.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

PricesDialog::PricesDialog(std::span<const Task> tasks, const Experiment& draft, QWidget* parent)
    : ImportDialog(tasks, filesText(draft.trading.prices.files), draft, read, parent) {
  setWindowTitle(tr("Prices"));
  for (const Setting& setting : settings()) {
    if (setting.scope == Setting::Scope::PriceFiles) {
      addField(setting);
    }
  }
  resize(860, 400);
}

ImportDialog::Reading PricesDialog::read(std::span<const Task> tasks, const Experiment& draft,
                                         ReadControl& control) {
  try {
    const Subject subject = loadSubject(tasks, draft, control);
    return {subject, summaryText(*subject.data().prices)};
  } catch (const InputError& error) {
    // If the files can be read but leave too few days, their summary shows where the rest went.
    return {std::nullopt, summaryText(readPrices(draft.trading.prices, control)), error.what()};
  }
}

}  // namespace pfqi
