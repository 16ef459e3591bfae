#include "core/store/input_codec.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/base/cbor.hpp"
#include "core/base/input_error.hpp"

namespace pfqi {

using Json = nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TradingDay, date, closes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Prices, sessionStart, days, bars, firstClose, readings, leftOut)

namespace {

[[noreturn]] void throwDamaged() {
  throw InputError("Its transitions, or its description of the task, are damaged.");
}

void require(bool condition) {
  if (!condition) {
    throwDamaged();
  }
}

Json encodeActions(const ActionSet& actions) {
  return actions.numeric() ? Json{{"levels", actions.levels()},
                                  {"controlNames", actions.controlNames()},
                                  {"cells", actions.cells()}}
                           : Json{{"labels", actions.fullLabels()}};
}

ActionSet decodeActions(const Json& json) {
  if (json.contains("labels")) {
    return ActionSet::named(json.at("labels"));
  }
  const std::vector<std::vector<double>> levels = json.at("levels");
  const std::vector<int> cells = json.at("cells");
  double gridSize = 1;
  for (const std::vector<double>& control : levels) {
    gridSize *= static_cast<double>(control.size());
  }
  require(!levels.empty() && !cells.empty() && gridSize <= largestGrid &&
          std::ranges::is_sorted(cells) && std::ranges::adjacent_find(cells) == cells.end() &&
          cells.front() >= 0 && cells.back() < gridSize &&
          (json.at("controlNames").empty() || json.at("controlNames").size() == levels.size()));
  return ActionSet::partOfGrid(levels, json.at("controlNames"), cells);
}

void fill(Batch& batch, std::vector<double> states, std::span<const StoredTransition> transitions) {
  batch.stateValues = std::move(states);
  require(
      batch.stateSize > 0 && !transitions.empty() && !batch.starts.empty() &&
      std::ranges::max(batch.starts) < batch.stateCount() &&
      std::ranges::all_of(batch.stateValues, [](double value) { return std::isfinite(value); }));
  batch.transitions.reserve(transitions.size());
  for (const auto& [state, next, action, terminal, reward] : transitions) {
    require(std::max(state, next) < batch.stateCount() &&
            std::cmp_less(action, batch.actions.size()) && std::isfinite(reward));
    batch.transitions.push_back({state, static_cast<Action>(action), reward, next, terminal != 0});
  }
  require(std::ranges::none_of(batch.episodes(), std::ranges::empty));
}

template <class Element>
Json binaryOf(const std::vector<Element>& elements) {
  Json::binary_t::container_type bytes(elements.size() * sizeof(Element));
  std::memcpy(bytes.data(), elements.data(), bytes.size());
  return Json::binary(std::move(bytes));
}

template <class Element>
std::vector<Element> elementsOf(const Json& binary) {
  std::vector<Element> elements(binary.get_binary().size() / sizeof(Element));
  require(!elements.empty());
  std::memcpy(elements.data(), binary.get_binary().data(), std::span(elements).size_bytes());
  return elements;
}

}  // namespace

std::vector<std::uint8_t> encodeSpaces(const Spaces& spaces) {
  return Json::to_cbor({{"stateNames", spaces.stateNames},
                        {"actions", encodeActions(spaces.actions)},
                        {"stepSeconds", spaces.stepSeconds}});
}

Spaces decodeSpaces(std::span<const std::uint8_t> bytes) try {
  const Json json = readCbor(bytes);
  Spaces spaces;
  json.at("stateNames").get_to(spaces.stateNames);
  spaces.actions = decodeActions(json.at("actions"));
  json.at("stepSeconds").get_to(spaces.stepSeconds);
  require(!spaces.stateNames.empty() && spaces.actions.size() > 0 && spaces.stepSeconds >= 0);
  return spaces;
} catch (const Json::exception&) {
  throwDamaged();
}

std::vector<std::uint8_t> encodeLogFacts(const Log& log) {
  return Json::to_cbor({{"stateNames", log.stateNames},
                        {"readings", log.readings},
                        {"starts", log.batch.starts},
                        {"actions", encodeActions(log.batch.actions)}});
}

std::vector<StoredTransition> encodeTransitions(const Batch& batch) {
  std::vector<StoredTransition> stored(batch.transitions.size());
  std::ranges::transform(batch.transitions, stored.begin(), [](const Transition& step) {
    return StoredTransition{step.state, step.next, static_cast<std::uint32_t>(step.action),
                            step.terminal ? 1U : 0U, step.reward};
  });
  return stored;
}

Log decodeLog(std::span<const std::uint8_t> facts, std::vector<double> states,
              std::span<const StoredTransition> transitions) try {
  const Json json = readCbor(facts);
  // One by one: g++ 12 destroys a nested aggregate twice if a later initializer throws.
  Log log;
  json.at("stateNames").get_to(log.stateNames);
  json.at("readings").get_to(log.readings);
  Batch& batch = log.batch;
  json.at("starts").get_to(batch.starts);
  batch.actions = decodeActions(json.at("actions"));
  batch.stateSize = log.stateNames.size();
  fill(batch, std::move(states), transitions);
  return log;
} catch (const Json::exception&) {
  throwDamaged();
}

std::vector<std::uint8_t> encodeBatch(const Batch& batch) {
  return Json::to_cbor({{"starts", batch.starts},
                        {"states", binaryOf(batch.stateValues)},
                        {"transitions", binaryOf(encodeTransitions(batch))}});
}

Batch decodeBatch(std::span<const std::uint8_t> bytes, const Spaces& spaces) try {
  const Json json = readCbor(bytes);
  Batch batch{spaces.actions, spaces.stateNames.size()};
  json.at("starts").get_to(batch.starts);
  fill(batch, elementsOf<double>(json.at("states")),
       elementsOf<StoredTransition>(json.at("transitions")));
  return batch;
} catch (const Json::exception&) {
  throwDamaged();
}

std::vector<std::uint8_t> encodePrices(const Prices& prices) {
  return Json::to_cbor(Json(prices));
}

Prices decodePrices(std::span<const std::uint8_t> bytes) {
  try {
    auto prices = readCbor(bytes).get<Prices>();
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
