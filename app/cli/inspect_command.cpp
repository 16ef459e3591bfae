#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "app/cli/commands.hpp"
#include "app/cli/report_json.hpp"
#include "core/base/input_error.hpp"
#include "core/prices/read_prices.hpp"

namespace pfqi::cli {
namespace {

nlohmann::ordered_json pricesJson(const Prices& prices) {
  return {{"bars", prices.bars},
          {"first_close", prices.firstClose},
          {"days", prices.days.size()},
          {"training_days", prices.trainingDays().size()},
          {"scored_days", prices.scoredDays().size()},
          {"left_out", prices.leftOut},
          {"notes", prices.readings}};
}

}  // namespace

void inspectCommand(const InspectRequest& request) {
  PartialExperiment given;
  given.priceFiles = request.files;
  applyFlags(request.settings, given);
  ReadControl control;
  const Prices prices = readPrices(given.over({}), control);
  fmt::print("{}", request.format == ReportFormat::Json ? jsonText(pricesJson(prices))
                                                        : summaryText(prices));
}

}  // namespace pfqi::cli
