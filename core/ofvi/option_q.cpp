#include "core/ofvi/option_q.hpp"

#include <bit>
#include <utility>

#include <fmt/format.h>

#include "core/regression/policy_codec.hpp"

namespace pfqi {
namespace {

void addHolds(OptionSet& options, const GenerativeModel& model, int steps) {
  Action action = 0;
  for (const std::string& name : model.actionNames()) {
    options.push_back({.name = steps == 1 ? name : fmt::format("{} ×{}", name, steps),
                       .act = [action](StateView) { return action; },
                       .stops = [steps](StateView, int taken) { return taken >= steps; }});
    ++action;
  }
}

}  // namespace

Lookahead lookaheadOf(const GenerativeModel& model, const OfviSettings& settings, double gamma,
                      int hold, const std::string& optionSet) {
  OptionSet options;
  addHolds(options, model, 1);
  if (hold > 1) {
    addHolds(options, model, hold);
  } else if (!optionSet.empty()) {
    std::ranges::move(model.optionSet(optionSet), std::back_inserter(options));
  }
  const Basis basis = model.basis();
  std::vector<double> weights(basis.groups * basis.features);
  for (int group = 0; group < basis.groups; ++group) {
    weights[group * basis.features] = settings.startValue;
  }
  return {.options = std::make_shared<const OptionSet>(std::move(options)),
          .hold = hold,
          .optionSet = optionSet,
          .weights = std::move(weights),
          .gamma = gamma,
          .executions = settings.executions};
}

OptionQ::OptionQ(std::shared_ptr<const GenerativeModel> model, Lookahead lookahead)
    : model_(std::move(model)), lookahead_(std::move(lookahead)) {}

std::vector<double> OptionQ::values(StateView state) const {
  // A weight sets the runs apart, which all start from one state.
  auto hash = std::bit_cast<std::uint64_t>(lookahead_.weights.front());
  for (const double number : state) {
    hash = std::rotl(hash * 0x9E3779B97F4A7C15U, 31) ^ std::bit_cast<std::uint64_t>(number);
  }
  RandomStream random({.purpose = Purpose::Decision, .index = hash});
  std::vector<double> q(lookahead_.options->size());
  model_->estimate(lookahead_, state, random, q);
  return q;
}

OptionQ OptionQ::primitivesOnly() const {
  const OptionSet& all = *lookahead_.options;
  Lookahead lookahead = lookahead_;
  lookahead.options = std::make_shared<const OptionSet>(
      all.begin(), all.begin() + std::ssize(model_->actionNames()));
  lookahead.hold = 1;
  lookahead.optionSet.clear();
  return {model_, std::move(lookahead)};
}

std::vector<std::uint8_t> OptionQ::encode() const {
  return nlohmann::json::to_cbor({{"regressor", "linear"}, {"weights", lookahead_.weights}});
}

std::shared_ptr<const OptionQ> decodeOptionQ(std::span<const std::uint8_t> bytes,
                                             std::shared_ptr<const GenerativeModel> model,
                                             Lookahead lookahead) {
  return decodingPolicy(bytes, [&](const nlohmann::json& json) {
    lookahead.weights = finiteNumbers(json.at("weights"), lookahead.weights.size());
    return std::make_shared<const OptionQ>(std::move(model), std::move(lookahead));
  });
}

}  // namespace pfqi
