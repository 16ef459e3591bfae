#include "core/store/input_codec.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "core/base/input_error.hpp"

namespace pfqi {

using Json = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TradingDay, date, closes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Prices, sessionStart, days, bars, firstClose, readings, leftOut)

std::vector<std::uint8_t> encodePrices(const Prices& prices) {
  return Json::to_cbor(Json(prices));
}

Prices decodePrices(std::span<const std::uint8_t> bytes) {
  try {
    auto prices = Json::from_cbor(bytes.begin(), bytes.end()).get<Prices>();
    const auto isWhole = [](const TradingDay& day) { return day.closes.size() > historyMinutes; };
    if (!prices.scoredDays().empty() && std::ranges::all_of(prices.days, isWhole)) {
      return prices;
    }
  } catch (const Json::exception&) {
    // Reported below.
  }
  throw InputError("Its prices are damaged.");
}

}  // namespace pfqi
