#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/experiment/settings.hpp"

namespace pfqi {
namespace {

constexpr int maxBaseHorizon = 10'000'000;

std::vector<Objection> rangeObjections(const Experiment& experiment) {
  std::vector<Objection> objections;
  for (const Setting& setting : settings()) {
    const std::string text = setting.text(experiment);
    try {
      Experiment reread;
      setting.assign(reread, text);
      // Only a set can come back changed.
      if (setting.text(reread) != text) {
        objections.push_back({setting.key, "Must be in ascending order, with no repeats."});
      }
    } catch (const InputError& error) {
      objections.push_back({setting.key, error.what()});
    }
  }
  return objections;
}

}  // namespace

std::vector<Objection> objectionsTo(const Experiment& experiment) {
  std::vector<Objection> objections = rangeObjections(experiment);
  if (!objections.empty()) {
    return objections;
  }
  if (experiment.timing.baseHorizon() > maxBaseHorizon) {
    objections.push_back(
        {"step-divisor",
         fmt::format("Must be at most {} at this horizon: an episode has at most {} "
                     "steps.",
                     maxBaseHorizon / experiment.timing.horizon, maxBaseHorizon)});
  }
  if (const int span = experiment.timing.span;
      std::ranges::any_of(experiment.persistences, [&](int k) { return k % span != 0; })) {
    objections.push_back(
        {"k",
         fmt::format("Must be multiples of {}, the rows that are taken as one transition (span).",
                     span)});
  }
  // B_k divides by 1 - gamma^k.
  if (experiment.timing.baseGamma() >= 1) {
    objections.push_back({"gamma", "Must be further from 1: the discount of a step rounds to 1."});
  }
  if (experiment.collection.study != Study::None && !findSetting("study").isUsualIn(experiment)) {
    objections.push_back(
        {"study", "Must be none here: a study collects its own batches, for pfqi."});
  }
  return objections;
}

void refuse(const std::vector<Objection>& objections) {
  if (!objections.empty()) {
    throw InputError(fmt::format("{}: {}", objections.front().key, objections.front().message));
  }
}

}  // namespace pfqi
