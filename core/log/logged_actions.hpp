#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/simulator/action_set.hpp"

namespace pfqi {

/// Gathers a log's actions, which are all words or all as many numbers, and makes a set of them.
/// Failures are InputErrors.
class LoggedActions {
 public:
  struct Coded {
    ActionSet set;
    std::vector<Action> byRow;
    std::string reading;   ///< What the user should know, if anything.
    std::string obstacle;  ///< As Log has it.
  };

  explicit LoggedActions(std::vector<std::string> controlNames)
      : controlNames_(std::move(controlNames)) {}

  void add(std::span<const double> controls) {
    numbers_.insert(numbers_.end(), controls.begin(), controls.end());
  }
  void add(std::string_view word);
  /// Keeps the place of a row that has no action. It cannot be the first.
  void repeatLast();

  /// The actions of these rows, in order of their numbers or words. `bins` is the setting's text.
  [[nodiscard]] Coded code(std::span<const std::uint32_t> rows, std::string_view bins) &&;

 private:
  [[nodiscard]] Coded codeWords(std::span<const std::uint32_t> rows) const;
  [[nodiscard]] Coded codeNumbers(std::span<const std::uint32_t> rows) const;
  void binAll(std::span<const int> levels);
  void bin(std::size_t control, int levels);

  std::vector<std::string> controlNames_;
  std::vector<double> numbers_;  // Row by row.
  std::map<std::string, Action, std::less<>> words_;
  std::vector<Action> wordOfRow_;
};

/// The levels of each control from "3" or "3,5"; none from "none". Throws InputError.
std::vector<int> readActionBins(std::string_view text);

/// The ascending values of each control from "0,50,100" or "0,1; -5,0,5"; none from "none".
/// Throws InputError.
std::vector<std::vector<double>> readActionLevels(std::string_view text);

/// The task's action for each logged one: by label, by controls or by number from 0.
/// Throws InputError.
std::vector<Action> matchActions(const ActionSet& logged, const ActionSet& actions,
                                 std::string_view task);

}  // namespace pfqi
