#include "core/regression/policy_codec.hpp"
#include "core/twin/controller_copy.hpp"
#include "core/twin/twin.hpp"
#include "core/twin/twins.hpp"

namespace pfqi {

using Json = nlohmann::json;

// NOLINTBEGIN(readability-identifier-naming): the library's names.
void to_json(Json& json, const Estimate& estimate) {
  json = {estimate.mean, estimate.ci95.value_or(-1), estimate.samples};
}

void from_json(const Json& json, Estimate& estimate) {
  const double ci95 = json.at(1);
  estimate = {json.at(0), ci95 < 0 ? std::nullopt : std::optional(ci95), json.at(2)};
}
// NOLINTEND(readability-identifier-naming)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TwinCheck::Error, twin, unchanged, average)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TwinCheck::Stretch, actions, logged, predicted, reach)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TwinCheck::Response, action, states)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TwinCheck::LoggedReturn, steps, logged, copied)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TwinCheck, depth, stepsAhead, errors, stretches, responses,
                                   passed)

namespace {

TwinCheck decodeCheck(const Json& json, const Spaces& spaces) {
  auto check = json.get<TwinCheck>();
  if (json.contains("rewardFit")) {
    check.rewardFit = json.at("rewardFit").get<double>();
  }
  if (json.contains("loggedReturn")) {
    TwinCheck::LoggedReturn logged;
    from_json(json.at("loggedReturn"), logged);
    check.loggedReturn = logged;
  }
  const auto isAction = [&](Action action) {
    return action >= 0 && action < spaces.actions.size();
  };
  const auto requireSeries = [&](const std::vector<TwinCheck::Series>& all, std::size_t length) {
    requireOfPolicy(
        all.size() == spaces.stateNames.size() &&
        std::ranges::all_of(all, [&](const auto& one) { return one.size() == length; }));
  };
  requireOfPolicy(check.errors.size() == spaces.stateNames.size());
  for (const auto& [actions, logged, predicted, reach] : check.stretches) {
    requireOfPolicy(std::ranges::all_of(actions, isAction));
    for (const auto* series : {&logged, &predicted, &reach}) {
      requireSeries(*series, actions.size() + 1);
    }
  }
  for (const auto& [action, states] : check.responses) {
    requireOfPolicy(isAction(action) && !states.empty());
    requireSeries(states, states.front().size());
  }
  return check;
}

}  // namespace

std::vector<std::uint8_t> encodeTwins(const Twins& twins) {
  Json json{{"judging", twins.judging->encode()}, {"check", twins.check}};
  if (twins.learning) {
    json["learning"] = twins.learning->encode();
  }
  if (twins.controller) {
    json["controller"] = twins.controller->encode();
  }
  if (twins.check.rewardFit) {
    json["check"]["rewardFit"] = *twins.check.rewardFit;
  }
  if (twins.check.loggedReturn) {
    json["check"]["loggedReturn"] = *twins.check.loggedReturn;
  }
  return Json::to_cbor(json);
}

Twins decodeTwins(std::span<const std::uint8_t> bytes, const Spaces& spaces) try {
  return decodingPolicy(bytes, [&](const Json& json) {
    Twins twins;
    twins.judging = std::make_shared<const Twin>(json.at("judging"), spaces);
    if (json.contains("learning")) {
      twins.learning = std::make_shared<const Twin>(json.at("learning"), spaces);
    }
    if (json.contains("controller")) {
      twins.controller = std::make_shared<const ControllerCopy>(json.at("controller"), spaces);
    }
    twins.check = decodeCheck(json.at("check"), spaces);
    return twins;
  });
} catch (const InputError&) {
  throw InputError("Its twin is damaged.");
}

}  // namespace pfqi
