#include "core/simulator/action_set.hpp"

#include <numeric>
#include <utility>

#include <fmt/format.h>

namespace pfqi {
namespace {

int cellCount(const std::vector<std::vector<double>>& levels) {
  return std::transform_reduce(
      levels.begin(), levels.end(), 1, std::multiplies(),
      [](const auto& control) { return static_cast<int>(control.size()); });
}

template <class Number>
std::vector<Number> upTo(std::size_t count) {
  std::vector<Number> numbers(count);
  std::iota(numbers.begin(), numbers.end(), Number{0});
  return numbers;
}

}  // namespace

ActionSet ActionSet::named(std::vector<std::string> labels) {
  ActionSet actions;
  actions.levels_.push_back(upTo<double>(labels.size()));
  actions.cells_ = upTo<int>(labels.size());
  actions.labels_ = std::move(labels);
  return actions;
}

ActionSet ActionSet::grid(std::vector<std::vector<double>> levels,
                          std::vector<std::string> controlNames) {
  std::vector<int> cells = upTo<int>(cellCount(levels));
  return partOfGrid(std::move(levels), std::move(controlNames), std::move(cells));
}

ActionSet ActionSet::partOfGrid(std::vector<std::vector<double>> levels,
                                std::vector<std::string> controlNames, std::vector<int> cells) {
  ActionSet actions;
  actions.levels_ = std::move(levels);
  actions.controlNames_ = std::move(controlNames);
  actions.cells_ = std::move(cells);
  actions.numeric_ = true;
  for (Action action = 0; action < std::ssize(actions.cells_); ++action) {
    actions.labels_.push_back(fmt::format("{}", fmt::join(actions.controls(action), " ")));
  }
  return actions;
}

ActionSet ActionSet::subset(std::span<const Action> kept) const {
  std::vector<std::string> labels;
  std::vector<int> cells;
  for (const Action action : kept) {
    labels.push_back(labels_[action]);
    cells.push_back(cells_[action]);
  }
  return numeric_ ? partOfGrid(levels_, controlNames_, std::move(cells)) : named(std::move(labels));
}

std::string ActionSet::fullLabel(Action action) const {
  return levels_.size() > 1 ? '[' + labels_[action] + ']' : labels_[action];
}

std::vector<std::string> ActionSet::fullLabels() const {
  std::vector<std::string> labels(labels_.size());
  for (Action action = 0; action < size(); ++action) {
    labels[action] = fullLabel(action);
  }
  return labels;
}

int ActionSet::gridSize() const {
  return cellCount(levels_);
}

std::vector<double> ActionSet::controls(Action action) const {
  std::vector<double> values(levels_.size());
  auto rest = static_cast<std::size_t>(cells_[action]);
  for (std::size_t control = levels_.size(); control-- > 0;) {
    values[control] = levels_[control][rest % levels_[control].size()];
    rest /= levels_[control].size();
  }
  return values;
}

}  // namespace pfqi
