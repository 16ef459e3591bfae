#pragma once

#include <span>
#include <string>
#include <vector>

namespace pfqi {

/// A position in an ActionSet.
using Action = int;

/// How a function of states and actions treats the actions.
enum class Layout {
  PerAction,  ///< A forest, or an output of the network, for each action.
  Joint,      ///< One function of the state and the controls.
};

/// The finite set that a controller chooses from.
class ActionSet {
 public:
  /// Actions with names and no numeric meaning. Their one control is their position.
  static ActionSet named(std::vector<std::string> labels);
  /// Every combination of the controls' ascending levels, the last control changing fastest.
  static ActionSet grid(std::vector<std::vector<double>> levels,
                        std::vector<std::string> controlNames = {});
  /// Only the combinations at these ascending positions in that grid.
  static ActionSet partOfGrid(std::vector<std::vector<double>> levels,
                              std::vector<std::string> controlNames, std::vector<int> cells);

  /// Only these of its actions, which are ascending.
  [[nodiscard]] ActionSet subset(std::span<const Action> kept) const;

  [[nodiscard]] int size() const { return static_cast<int>(labels_.size()); }
  [[nodiscard]] const std::string& label(Action action) const { return labels_[action]; }
  /// As files have it, where several controls stand in brackets: "[-1 0]".
  [[nodiscard]] std::string fullLabel(Action action) const;
  [[nodiscard]] std::vector<std::string> fullLabels() const;

  [[nodiscard]] bool numeric() const { return numeric_; }
  /// Whether the actions are the ascending levels of one number.
  [[nodiscard]] bool isOrdered() const { return numeric_ && levels_.size() == 1; }
  [[nodiscard]] int gridSize() const;
  [[nodiscard]] const std::vector<int>& cells() const { return cells_; }
  [[nodiscard]] const std::vector<std::vector<double>>& levels() const { return levels_; }
  /// One for each control, or none.
  [[nodiscard]] const std::vector<std::string>& controlNames() const { return controlNames_; }
  [[nodiscard]] std::vector<double> controls(Action action) const;

  bool operator==(const ActionSet&) const = default;

 private:
  std::vector<std::string> labels_;
  std::vector<std::vector<double>> levels_;
  std::vector<std::string> controlNames_;
  std::vector<int> cells_;
  bool numeric_ = false;
};

}  // namespace pfqi
