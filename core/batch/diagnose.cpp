#include "core/batch/diagnose.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/batch/profile.hpp"

namespace pfqi {
namespace {

bool hasSignal(const Batch& batch) {
  const double first = batch.transitions.front().reward;
  return std::ranges::any_of(batch.transitions, [&](const Transition& transition) {
    return transition.reward != first || (transition.terminal && first != 0);
  });
}

}  // namespace

bool formsTrajectories(const Batch& batch) {
  std::size_t open = 0;
  std::size_t followed = 0;
  for (std::size_t i = 1; i < batch.transitions.size(); ++i) {
    const Transition& before = batch.transitions[i - 1];
    open += before.terminal ? 0 : 1;
    followed += !before.terminal && before.next == batch.transitions[i].state ? 1 : 0;
  }
  return 4 * followed >= open;
}

std::vector<Action> rareActions(const Batch& batch) {
  const std::vector<std::size_t> counts = countsOf(batch).byAction;
  const std::size_t evenShare = batch.transitions.size() / counts.size();
  const std::size_t enough = std::min<std::size_t>(10 + evenShare / 500, evenShare / 4);
  std::vector<Action> rare;
  for (Action action = 0; action < batch.actions.size(); ++action) {
    if (counts[action] > 0 && counts[action] < enough) {
      rare.push_back(action);
    }
  }
  return rare;
}

std::string actionCountsText(const Batch& batch, std::span<const Action> actions) {
  const std::vector<std::size_t> counts = countsOf(batch).byAction;
  std::vector<std::string> texts(actions.size());
  std::ranges::transform(actions, texts.begin(), [&](Action action) {
    return fmt::format("{} ({})", excerpt(batch.actions.label(action)),
                       counted(counts[action], "time"));
  });
  return listed(texts, 5);
}

std::vector<std::string> diagnose(const Batch& batch, Layout layout) {
  std::vector<std::string> findings;
  if (!hasSignal(batch)) {
    findings.emplace_back(
        "Every reward in the batch is the same, and no ending changes that, so there is nothing to "
        "learn. Record more episodes, hold each action for longer, or in a log mark the "
        "terminal states.");
  }
  if (!formsTrajectories(batch)) {
    findings.emplace_back(
        "The rows are not trajectories: few start where the one before ended. So the true first "
        "states are unknown, and the estimated return and B_k average over other states.");
  }
  // In a joint forest an action learns from its neighbours.
  if (const auto rare = rareActions(batch); layout == Layout::PerAction && !rare.empty()) {
    findings.push_back(fmt::format("Hardly ever tried, so of unreliable value: {}.",
                                   actionCountsText(batch, rare)));
  }
  return findings;
}

}  // namespace pfqi
