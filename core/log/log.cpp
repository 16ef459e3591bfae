#include "core/log/log.hpp"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/batch/diagnose.hpp"
#include "core/batch/profile.hpp"

namespace pfqi {

void dropRareActions(Log& log) {
  Batch& batch = log.batch;
  const std::vector<Action> rare = rareActions(batch);
  if (rare.empty()) {
    return;
  }
  std::vector<Action> kept;
  std::vector<std::optional<Action>> renumbered(batch.actions.size());
  for (Action action = 0; action < batch.actions.size(); ++action) {
    if (!std::ranges::binary_search(rare, action)) {
      renumbered[action] = static_cast<Action>(kept.size());
      kept.push_back(action);
    }
  }
  std::vector<Transition> transitions;
  std::vector<StateIndex> starts;
  for (const std::span<const Transition> episode : batch.episodes()) {
    const std::size_t first = transitions.size();
    for (Transition transition : episode) {
      if (const std::optional<Action> action = renumbered[transition.action]) {
        transition.action = *action;
        transitions.push_back(transition);
      }
    }
    if (transitions.size() > first) {
      starts.push_back(transitions[first].state);
    }
  }
  batch.actions = batch.actions.subset(kept);
  batch.transitions = std::move(transitions);
  batch.starts = std::move(starts);
}

std::vector<std::string> warningsOf(const Log& log) {
  return diagnose(log.batch, Layout::Joint);  // The readings name the rare actions.
}

std::string summaryText(const Log& log) {
  const Batch& batch = log.batch;
  const BatchCounts counts = countsOf(batch);
  std::vector<std::string> actions;
  actions.reserve(counts.byAction.size());
  for (Action action = 0; action < batch.actions.size(); ++action) {
    actions.push_back(fmt::format("{} ({})", oneLine(batch.actions.fullLabel(action)),
                                  fmt::group_digits(counts.byAction[action])));
  }
  const std::string actionsLine =
      actions.size() > 1
          ? fmt::format("{}: {}.", counted(actions.size(), "action"), listed(actions, 20))
          : "It has no set of actions to choose from.";
  std::string text =
      fmt::format("{}\nState, {}: {}.\n{}\nThe rewards sum to {:.10g}.\n",
                  countsText(batch, counts), counted(batch.stateSize, "value"),
                  oneLine(listed(log.stateNames, 20)), actionsLine, counts.rewardSum);
  for (const std::string& reading : log.readings) {
    text += reading + '\n';
  }
  for (const std::string& finding : warningsOf(log)) {
    text += "Warning: " + finding + '\n';
  }
  return text;
}

}  // namespace pfqi
