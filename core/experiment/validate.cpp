#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/experiment/arms.hpp"
#include "core/experiment/settings.hpp"
#include "core/ofvi/generative_model.hpp"
#include "core/task/task.hpp"

namespace pfqi {
namespace {

constexpr int maxBaseHorizon = 10'000'000;

std::vector<Problem> rangeProblems(const Experiment& experiment) {
  std::vector<Problem> problems;
  for (const Setting& setting : settings()) {
    const std::string text = setting.text(experiment);
    try {
      Experiment reread;
      setting.assign(reread, text);
      // Only a set can come back changed.
      if (setting.text(reread) != text) {
        problems.push_back({setting.key, "Must be in ascending order, with no repeats."});
      }
    } catch (const InputError& error) {
      problems.push_back({setting.key, error.what()});
    }
  }
  return problems;
}

std::vector<Problem> planningProblems(const Task& task, const Experiment& experiment) {
  if (!task.makeModel || !experiment.logFile.empty()) {
    return {{"algorithm", "Must be pfqi here: ofvi needs a task with options, and takes no log."}};
  }
  for (const std::string& set : readOptionSets(experiment.optionSets)) {
    if (std::ranges::count(task.optionSets, set) == 0) {
      return {{"option-sets",
               fmt::format("Must be none, or from {}.", fmt::join(task.optionSets, ", "))}};
    }
  }
  if (const int fewest = task.makeModel(experiment)->basis().fewestStates;
      experiment.sampledStates < fewest) {
    return {{"states", fmt::format("Must be at least {}, to fit the value.", fewest)}};
  }
  return {};
}

}  // namespace

std::vector<Problem> validate(const Experiment& experiment) {
  std::vector<Problem> problems = rangeProblems(experiment);
  if (!problems.empty()) {
    return problems;
  }
  if (experiment.baseHorizon() > maxBaseHorizon) {
    problems.push_back({"step-divisor",
                        fmt::format("Must be at most {} at this horizon: an episode has at most {} "
                                    "steps.",
                                    maxBaseHorizon / experiment.horizon, maxBaseHorizon)});
  }
  // B_k divides by 1 - gamma^k.
  if (experiment.baseGamma() >= 1) {
    problems.push_back({"gamma", "Must be further from 1: the discount of a step rounds to 1."});
  }
  if (experiment.study != Study::None && !findSetting("study").isUsualIn(experiment)) {
    problems.push_back({"study", "Must be none here: a study collects its own batches, for pfqi."});
  }
  return problems;
}

std::vector<Problem> validate(const Task& task, const Experiment& experiment) {
  const std::vector<Problem> problems = validate(experiment);
  return problems.empty() && experiment.algorithm == Algorithm::Ofvi
             ? planningProblems(task, experiment)
             : problems;
}

void refuse(const std::vector<Problem>& problems) {
  if (!problems.empty()) {
    throw InputError(fmt::format("{}: {}", problems.front().key, problems.front().message));
  }
}

}  // namespace pfqi
