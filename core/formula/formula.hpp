#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/input_error.hpp"

namespace pfqi {

/// A mistake in a formula. The message names the place in words.
class FormulaError : public InputError {
 public:
  FormulaError(const std::string& message, std::size_t position, std::size_t length)
      : InputError(message), position_(position), length_(length) {}

  /// In bytes of the formula's text.
  [[nodiscard]] std::size_t position() const { return position_; }
  [[nodiscard]] std::size_t length() const { return length_; }

 private:
  std::size_t position_;
  std::size_t length_;
};

/// Arithmetic on the columns of a row and of the rows beside it:
///   -abs(next(`TT101.PV`) - target) - 0.1 * (heater == "on")
/// It can do nothing but compute a number. Any thread may use it.
class Formula {
 public:
  /// A value that it reads.
  struct Term {
    std::string column;
    int shift = 0;  ///< In rows: 1 within next(), and -1 within prev().
    /// If set, the term is 1 where the column holds this word, in any letter case, and otherwise 0.
    std::optional<std::string> word;
    std::size_t position = 0;  ///< Of its first mention.
    std::size_t length = 0;
  };

  /// Throws FormulaError.
  explicit Formula(std::string_view text);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::vector<Term>& terms() const { return terms_; }

  /// For each term, the position of its column among the names: the same, or else the only one that
  /// differs just in letter case. Throws FormulaError, with the nearest name, if there is none.
  [[nodiscard]] std::vector<std::size_t> columnsAmong(std::span<const std::string> names) const;

  /// Takes a value for each term. Gives NaN if any is NaN, or if the outcome is not finite.
  [[nodiscard]] double operator()(std::span<const double> values) const;

 private:
  struct Evaluators;

  std::string text_;
  std::vector<Term> terms_;
  std::shared_ptr<Evaluators> evaluators_;
};

/// A column that is worked out from others.
struct Derivation {
  std::string name;
  Formula formula;
  std::size_t position = 0;  ///< Where the formula starts in the whole text.
};

/// From "error = pv - sp; before = prev(pv)", or nothing. Throws FormulaError, whose place is in
/// the whole text.
std::vector<Derivation> readDerivations(std::string_view text);

/// A column's name as a formula has it, in backticks if it needs them.
std::string formulaName(std::string_view column);

}  // namespace pfqi
