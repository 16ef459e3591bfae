#include "ui/import/prices_dialog.hpp"

#include "core/prices/read_prices.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

PricesDialog::PricesDialog(const Experiment& draft, QWidget* parent)
    : ImportDialog(filesText(draft.priceFiles), draft, read, parent) {
  setWindowTitle(tr("Prices"));
  for (const Setting& setting : settings()) {
    if (setting.scope == Setting::Scope::PriceFiles) {
      addField(setting);
    }
  }
  resize(860, 400);
}

ImportDialog::Reading PricesDialog::read(Experiment draft, ReadControl& control) {
  const auto prices = draft.prices = std::make_shared<const Prices>(readPrices(draft, control));
  return {std::move(draft), summaryText(*prices),
          prices->scoredDays().empty() ? "There are too few days to trade." : ""};
}

}  // namespace pfqi
