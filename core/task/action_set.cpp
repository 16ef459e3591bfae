#include "core/task/action_set.hpp"

#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace pfqi {

ActionSet ActionSet::named(std::vector<std::string> labels) {
  ActionSet actions;
  auto& positions = actions.levels_.emplace_back(labels.size());
  std::iota(positions.begin(), positions.end(), 0.0);
  actions.labels_ = std::move(labels);
  return actions;
}

ActionSet ActionSet::grid(std::vector<std::vector<double>> levels,
                          std::vector<std::string> controlNames) {
  ActionSet actions;
  actions.levels_ = std::move(levels);
  actions.controlNames_ = std::move(controlNames);
  int count = 1;
  for (const auto& control : actions.levels_) {
    count *= static_cast<int>(control.size());
  }
  for (Action action = 0; action < count; ++action) {
    actions.labels_.push_back(fmt::format("{}", fmt::join(actions.controls(action), " ")));
  }
  return actions;
}

std::vector<double> ActionSet::controls(Action action) const {
  std::vector<double> values(levels_.size());
  auto rest = static_cast<std::size_t>(action);
  for (std::size_t control = levels_.size(); control-- > 0;) {
    values[control] = levels_[control][rest % levels_[control].size()];
    rest /= levels_[control].size();
  }
  return values;
}

}  // namespace pfqi
