#include "core/formula/formula.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <muParser.h>
#include <tbb/enumerable_thread_specific.h>

#include "core/base/text.hpp"

namespace pfqi {
namespace {

constexpr std::size_t longestFormula = 2000;
constexpr int greatestShift = 100;

bool isDigit(char letter) {
  return letter >= '0' && letter <= '9';
}

/// Any character beyond ASCII counts as a letter.
bool isOfName(char letter) {
  return isDigit(letter) || letter == '_' || (letter & 0x80) != 0 ||
         ((letter | 0x20) >= 'a' && (letter | 0x20) <= 'z');
}

[[noreturn]] void refuse(std::string_view text, std::size_t position, std::size_t length,
                         std::string_view what) {
  position = std::min(position, text.size());
  const std::string place =
      position == text.size() ? "At the end" : "At " + excerpt(text.substr(position), 20);
  throw FormulaError(fmt::format("{}: {}", place, what), position,
                     std::min(length, text.size() - position));
}

/// Levenshtein's.
std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t index = 1; index < row.size(); ++index) {
      const std::size_t kept = diagonal + (letter == to[index - 1] ? 0 : 1);
      diagonal = std::exchange(row[index], std::min({kept, row[index] + 1, row[index - 1] + 1}));
    }
  }
  return row.back();
}

/// Rewrites a formula for muParser, which knows nothing of backticks, words or other rows: each
/// term becomes a variable.
class Translation {
 public:
  explicit Translation(std::string_view text) : text_(text) {
    if (text.size() > longestFormula) {
      refuse(text, longestFormula, 1,
             fmt::format("a formula has at most {} characters.", longestFormula));
    }
    for (skipSpaces(); at_ < text_.size(); skipSpaces()) {
      readToken();
    }
    if (shifts_.size() > 1) {
      refuse(text_, text_.size(), 0, "a closing bracket is missing.");
    }
  }

  std::string expression;
  std::vector<std::size_t> origins;  ///< For each byte of the expression, its place in the formula.
  std::vector<Formula::Term> terms;

 private:
  void skipSpaces() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

  bool take(std::string_view token) {
    skipSpaces();
    const bool found = text_.substr(at_).starts_with(token);
    at_ += found ? token.size() : 0;
    return found;
  }

  void emit(std::string_view token, std::size_t origin) {
    expression.append(token).push_back(' ');
    origins.resize(expression.size(), origin);
  }

  void readToken() {
    const std::size_t start = at_;
    const char first = text_[at_];
    double number = 0;
    if (first == '`') {
      readTerm(readQuoted(), start);
    } else if (isDigit(first) || first == '.') {
      const auto [end, error] = std::from_chars(&text_[at_], text_.data() + text_.size(), number);
      if (error != std::errc()) {
        refuse(text_, start, 1, "this is not a number. A name with a point goes in `backticks`.");
      }
      at_ = end - text_.data();
      emit(fmt::to_string(number), start);
    } else if (isOfName(first)) {
      readName();
    } else {
      readSign();
    }
  }

  void readName() {
    const std::size_t start = at_;
    while (at_ < text_.size() && (isOfName(text_[at_]) || text_[at_] == '.')) {
      ++at_;
    }
    const std::string name(text_.substr(start, at_ - start));
    const std::string lower = lowerCase(name);
    if (lower == "and" || lower == "or") {
      emit(lower == "and" ? "&&" : "||", start);
    } else if (take("(")) {
      const int shift = lower == "next" ? 1 : lower == "prev" ? -1 : 0;
      static const mu::Parser standard;
      if (shift == 0 && (!standard.GetFunDef().contains(lower) || lower == "rnd")) {
        refuse(text_, start, name.size(),
               "there is no such function. There are next, prev, abs, min, max, sqrt, exp, "
               "log, sign, sin, cos and the like.");
      }
      open(shift, start);
      emit((shift == 0 ? lower : "") + '(', start);
    } else {
      at_ = start + name.size();
      readTerm(name, start);
    }
  }

  void open(int shift, std::size_t start) {
    shifts_.push_back(shifts_.back() + shift);
    if (std::abs(shifts_.back()) > greatestShift) {
      refuse(text_, start, 4,
             fmt::format("a column can be shifted by at most {} rows.", greatestShift));
    }
  }

  void readSign() {
    const std::size_t start = at_;
    for (const std::string_view sign : {"<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "^",
                                        "<", ">", "?", ":", ",", "(", ")"}) {
      if (!take(sign)) {
        continue;
      }
      if ((sign == ")" || sign == ",") && shifts_.size() == 1) {
        refuse(text_, start, 1,
               sign == "," ? "a number has a decimal point here, not a comma."
                           : "no bracket is open.");
      }
      if (sign == "(") {
        open(0, start);
      } else if (sign == ")") {
        shifts_.pop_back();
      }
      emit(sign, start);
      return;
    }
    refuse(text_, start, 1,
           text_[start] == '=' ? "write == to compare."
           : text_[start] == '"' || text_[start] == '\''
               ? "a word can only follow a column and == or !=. A name goes in `backticks`."
               : "this sign has no meaning in a formula.");
  }

  /// A doubled quote stands for one.
  std::string readQuoted() {
    const std::size_t start = at_;
    const char quote = text_[at_];
    std::string inside;
    while (at_ < text_.size() && text_[at_] == quote) {
      const std::size_t end = text_.find(quote, at_ + 1);
      if (end == std::string_view::npos) {
        refuse(text_, start, text_.size(), fmt::format("the closing {} is missing.", quote));
      }
      inside.append(at_ == start ? 0 : 1, quote).append(text_.substr(at_ + 1, end - at_ - 1));
      at_ = end + 1;
    }
    return inside;
  }

  void readTerm(std::string column, std::size_t start) {
    Formula::Term term{std::move(column), shifts_.back(), {}, start, at_ - start};
    const std::size_t end = at_;
    const bool unequal = take("!=");
    const bool compared = unequal || take("==");
    skipSpaces();
    if (compared && at_ < text_.size() && (text_[at_] == '"' || text_[at_] == '\'')) {
      term.word = readQuoted();
    } else {
      at_ = end;
    }
    auto known = std::ranges::find_if(terms, [&](const Formula::Term& each) {
      return each.column == term.column && each.shift == term.shift && each.word == term.word;
    });
    if (known == terms.end()) {
      known = terms.insert(known, term);
    }
    const auto index = known - terms.begin();
    emit(term.word && unequal ? fmt::format("(1 - x{})", index) : fmt::format("x{}", index), start);
  }

  std::string_view text_;
  std::size_t at_ = 0;
  std::vector<int> shifts_{0};  // One more for each open bracket.
};

/// A parser keeps its stack and the addresses of its variables, so each thread needs its own.
struct Evaluator {
  Evaluator(const std::string& expression, std::size_t terms) : values(terms) {
    for (std::size_t index = 0; index < terms; ++index) {
      parser.DefineVar(fmt::format("x{}", index), &values[index]);
    }
    parser.SetExpr(expression);
  }

  std::vector<double> values;
  mu::Parser parser;
};

}  // namespace

struct Formula::Evaluators : tbb::enumerable_thread_specific<std::unique_ptr<Evaluator>> {
  using enumerable_thread_specific::enumerable_thread_specific;
};

Formula::Formula(std::string_view text) : text_(text) {
  const Translation translation(text);
  if (translation.expression.empty()) {
    refuse(text, text.size(), 0, "the formula is empty.");
  }
  terms_ = translation.terms;
  evaluators_ =
      std::make_shared<Evaluators>([expression = translation.expression, count = terms_.size()] {
        return std::make_unique<Evaluator>(expression, count);
      });
  try {
    mu::Parser& parser = evaluators_->local()->parser;
    parser.Eval();
    if (parser.GetNumResults() != 1) {
      refuse(text, text.find(','), 1, "a number has a decimal point here, not a comma.");
    }
  } catch (const mu::ParserError& error) {
    const auto at = static_cast<std::size_t>(error.GetPos());
    const bool ended = error.GetCode() == mu::ecUNEXPECTED_EOF || at >= translation.origins.size();
    const bool arguments =
        error.GetCode() == mu::ecTOO_FEW_PARAMS || error.GetCode() == mu::ecTOO_MANY_PARAMS;
    refuse(text, ended ? text.size() : translation.origins[at], 1,
           arguments ? "the function has the wrong number of values."
           : ended   ? "something is missing."
                     : "this does not fit here. Is a sign or a value missing?");
  }
}

std::vector<std::size_t> Formula::columnsAmong(std::span<const std::string> names) const {
  std::vector<std::size_t> columns;
  for (const Term& term : terms_) {
    const std::string lower = lowerCase(term.column);
    auto found = std::ranges::find(names, term.column);
    if (found == names.end() && std::ranges::count(names, lower, lowerCase) == 1) {
      found = std::ranges::find(names, lower, lowerCase);
    }
    if (found == names.end()) {
      const auto nearest = std::ranges::min_element(names, {}, [&](const std::string& name) {
        return editDistance(lowerCase(name.substr(0, 200)), lower);
      });
      throw FormulaError(
          fmt::format(
              "There is no column {}.{}", excerpt(term.column),
              names.empty() ? "" : " The nearest is " + oneLine(formulaName(*nearest)) + '.'),
          term.position, term.length);
    }
    columns.push_back(found - names.begin());
  }
  return columns;
}

double Formula::operator()(std::span<const double> values) const {
  constexpr double missing = std::numeric_limits<double>::quiet_NaN();
  if (std::ranges::any_of(values, [](double value) { return std::isnan(value); })) {
    return missing;
  }
  Evaluator& evaluator = *evaluators_->local();
  std::ranges::copy(values, evaluator.values.begin());
  const double outcome = evaluator.parser.Eval();
  return std::isfinite(outcome) ? outcome + 0.0 : missing;  // The sum turns -0 into 0.
}

std::vector<Derivation> readDerivations(std::string_view text) {
  // The position of a sign that is not in quotes, or the end.
  const auto find = [&](char sign, std::size_t at, std::size_t end) {
    for (; at < end && text[at] != sign; ++at) {
      if (std::string_view("`\"'").find(text[at]) != std::string_view::npos) {
        at = std::min(text.find(text[at], at + 1), end - 1);
      }
    }
    return at;
  };
  std::vector<Derivation> derivations;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = find(';', start, text.size());
    if (trimmed(text.substr(start, end - start)).empty()) {
      continue;
    }
    const std::size_t sign = find('=', start, end);
    std::string_view name = trimmed(text.substr(start, sign - start));
    if (name.size() > 1 && name.starts_with('`') && name.ends_with('`')) {
      name = name.substr(1, name.size() - 2);
    }
    if (sign == end || name.empty()) {
      refuse(text, start, end - start, "write a name, then = and a formula.");
    }
    try {
      Formula formula(text.substr(sign + 1, end - sign - 1));
      derivations.push_back({std::string(name), std::move(formula), sign + 1});
    } catch (const FormulaError& error) {
      throw FormulaError(error.what(), sign + 1 + error.position(), error.length());
    }
  }
  return derivations;
}

std::string formulaName(std::string_view column) {
  const std::string lower = lowerCase(column);
  const bool plain = !column.empty() && !isDigit(column.front()) &&
                     std::ranges::all_of(column, isOfName) && lower != "and" && lower != "or";
  return plain ? std::string(column) : '`' + replaced(column, "`", "``") + '`';
}

}  // namespace pfqi
