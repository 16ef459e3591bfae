#include "core/log/log.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/batch/diagnose.hpp"
#include "core/batch/profile.hpp"

namespace pfqi {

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
      log.obstacle.empty()
          ? fmt::format("{}: {}.", counted(actions.size(), "action"), listed(actions, 20))
          : "Not ready for training. " + log.obstacle;
  std::string text =
      fmt::format("{}\nState, {}: {}.\n{}\nThe rewards sum to {:.10g}.\n",
                  countsText(batch, counts), counted(batch.stateSize, "value"),
                  oneLine(listed(log.stateNames, 20)), actionsLine, counts.rewardSum);
  for (const std::string& reading : log.readings) {
    text += reading + '\n';
  }
  for (const std::string& finding : diagnose(batch, Layout::PerAction)) {
    text += "Warning: " + finding + '\n';
  }
  return text;
}

}  // namespace pfqi
