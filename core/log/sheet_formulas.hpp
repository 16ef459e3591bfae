#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formula/formula.hpp"
#include "core/log/sheet.hpp"

namespace pfqi {

/// The user's formulas, at work on a sheet.
class SheetFormulas {
 public:
  /// Gives the sheet a column for each derivation. A mistake is kept until it is reached, so that
  /// as much of the log as can be is shown meanwhile.
  explicit SheetFormulas(Sheet& sheet);

  void requireNoMistake() const;
  /// Sets aside the columns whose place a formula takes.
  void displaceColumns();
  [[nodiscard]] bool reads(std::size_t column) const;

  /// Works out, in the order of the file, any derived column that puts the rows in order.
  void deriveOrder();
  /// Works out the other derived columns, the ends and the rewards, once the rows are in order.
  void apply();

 private:
  struct Bound {
    Formula formula;
    std::vector<std::size_t> columns;  // For each term.
    std::string setting;
    std::size_t position;  // In the setting's text.
  };

  void addDerivations();
  [[nodiscard]] std::optional<Bound> bind(const std::string& text, const std::string& setting);
  [[nodiscard]] Bound bind(Formula formula, const std::string& setting, std::size_t position) const;
  [[nodiscard]] int reachOf(const Bound& bound, std::size_t term) const;
  [[nodiscard]] int reachOf(const Bound& bound) const;
  void requireNoForesight();
  /// For each row, as seen `ahead` steps later.
  [[nodiscard]] std::vector<double> evaluate(const Bound& bound, int ahead = 0) const;
  void derive(bool ordering);
  bool applyEnds();

  Sheet& sheet_;
  std::vector<std::string> names_;
  std::vector<Bound> derived_;
  std::vector<int> reaches_;  // For each derived column, how many steps it looks ahead.
  std::optional<Bound> reward_;
  std::optional<Bound> ends_;
  std::optional<Obstacle> mistake_;
};

}  // namespace pfqi
