#include "core/log/sheet_formulas.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/memory.hpp"
#include "core/base/parallel.hpp"
#include "core/base/text.hpp"
#include "core/log/assign_roles.hpp"
#include "core/log/episodes.hpp"

namespace pfqi {
namespace {

constexpr int never = -1'000'000;  // The reach of a formula that reads nothing.

bool ordersRows(Role role) {
  return role == Role::Episode || role == Role::Step || role == Role::Time;
}

/// A term of a formula, as a value for each row.
class TermReader {
 public:
  TermReader(const Sheet& sheet, std::size_t column, const Formula::Term& term, int ahead)
      : reachesNext_(sheet.reachesNext), values_(sheet.values(column)), shift_(term.shift + ahead) {
    if (shift_ > 0 && column < sheet.nextColumns.size() && sheet.nextColumns[column]) {
      values_ = sheet.nextColumns[column]->values;
      --shift_;
    }
    if (term.word) {
      for (const std::string& word : sheet.columns[column]->words) {
        matches_.push_back(lowerCase(word) == lowerCase(*term.word) ? 1 : 0);
      }
    }
  }

  double operator()(std::size_t row) const {
    for (int step = 0; step < shift_; ++step, ++row) {
      if (!reachesNext_[row]) {
        return NAN;
      }
    }
    for (int step = 0; step > shift_; --step, --row) {
      if (row == 0 || !reachesNext_[row - 1]) {
        return NAN;
      }
    }
    const double value = row < values_.size() ? values_[row] : NAN;
    return matches_.empty() || std::isnan(value) ? value
                                                 : matches_[static_cast<std::size_t>(value)];
  }

 private:
  const std::vector<bool>& reachesNext_;
  std::span<const double> values_;
  int shift_;
  std::vector<double> matches_;  // By word.
};

/// Empty if the term suits its column.
std::string misfitOf(const Formula::Term& term, const Column& column) {
  const std::string name = excerpt(column.name);
  if (!column.fault.empty()) {
    return column.fault;
  }
  if (column.kind != Column::Kind::Words && (column.words.empty() || !term.word)) {
    return term.word ? name + " holds numbers, so compare it with a number. True is 1." : "";
  }
  const std::string words = oneLine(listed(column.words, 8));
  if (!term.word) {
    return fmt::format("{} holds words, so compare it with one, in quotes: {}.", name, words);
  }
  return std::ranges::count(column.words, lowerCase(*term.word), lowerCase) > 0
             ? ""
             : fmt::format("{} is never {}. It holds {}.", name, excerpt(*term.word), words);
}

}  // namespace

SheetFormulas::SheetFormulas(Sheet& sheet) : sheet_(sheet) {
  sheet.firstDerived = sheet.columns.size();
  for (const auto& column : sheet.columns) {
    names_.push_back(column->name.empty() ? fmt::format("#{}", column->position + 1)
                                          : column->name);
  }
  try {
    addDerivations();
  } catch (const FormulaError& error) {
    mistake_ = {error.what(), {}, "derive", error.position(), error.length()};
  }
  ends_ = bind(sheet.source.ends, "ends");
  reward_ = bind(sheet.source.reward, "reward");
}

void SheetFormulas::addDerivations() {
  for (const auto& [name, formula, position] : readDerivations(sheet_.source.derive)) {
    if (std::ranges::count(names_, name) > 0) {
      throw FormulaError(
          fmt::format("There is a column {} already. Choose another name.", excerpt(name)),
          sheet_.source.derive.rfind(name, position), name.size());
    }
    derived_.push_back(bind(formula, "derive", position));
    const std::size_t place = sheet_.columns.empty() ? 0 : sheet_.columns.back()->position + 1;
    sheet_.columns.push_back(
        std::make_shared<const Column>(Column{.name = name, .position = place, .heading = name}));
    names_.push_back(name);
  }
}

std::optional<SheetFormulas::Bound> SheetFormulas::bind(const std::string& text,
                                                        const std::string& setting) {
  try {
    return text.empty() ? std::nullopt : std::optional(bind(Formula(text), setting, 0));
  } catch (const FormulaError& error) {
    mistake_ =
        mistake_.value_or(Obstacle{error.what(), {}, setting, error.position(), error.length()});
    return std::nullopt;
  }
}

SheetFormulas::Bound SheetFormulas::bind(Formula formula, const std::string& setting,
                                         std::size_t position) const {
  try {
    std::vector<std::size_t> columns = formula.columnsAmong(names_);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      const Formula::Term& term = formula.terms()[i];
      if (const std::string misfit = misfitOf(term, *sheet_.columns[columns[i]]); !misfit.empty()) {
        throw FormulaError(misfit, term.position, term.length);
      }
    }
    return {std::move(formula), std::move(columns), setting, position};
  } catch (const FormulaError& error) {
    throw FormulaError(error.what(), position + error.position(), error.length());
  }
}

void SheetFormulas::displaceColumns() {
  for (std::size_t column = 0; column < sheet_.columns.size(); ++column) {
    Role& role = sheet_.preview.roles[column];
    const bool paysNoMore =
        !sheet_.source.reward.empty() && (role == Role::Reward || role == Role::Cost);
    const bool endsNoMore = role == Role::Terminated && !sheet_.source.ends.empty() &&
                            (sheet_.columns[column]->kind == Column::Kind::Words ||
                             (ends_ && std::ranges::count(ends_->columns, column) > 0));
    if (paysNoMore || endsNoMore) {
      role = Role::Ignore;
    }
  }
}

bool SheetFormulas::reads(std::size_t column) const {
  const auto isIn = [&](const Bound& bound) {
    return std::ranges::count(bound.columns, column) > 0;
  };
  return std::ranges::any_of(derived_, isIn) || (reward_ && isIn(*reward_)) ||
         (ends_ && isIn(*ends_));
}

int SheetFormulas::reachOf(const Bound& bound, std::size_t term) const {
  const std::size_t column = bound.columns[term];
  const Role role = sheet_.preview.roles[column];
  int own = column < sheet_.firstDerived ? 0 : reaches_[column - sheet_.firstDerived];
  // A row's action and what comes of it are not known when the action is chosen.
  if (bound.setting == "derive" && role >= Role::Next && role <= Role::Cost) {
    own = std::max(own, 1);
  }
  return bound.formula.terms()[term].shift + own;
}

int SheetFormulas::reachOf(const Bound& bound) const {
  int reach = never;
  for (std::size_t term = 0; term < bound.columns.size(); ++term) {
    reach = std::max(reach, reachOf(bound, term));
  }
  return reach;
}

void SheetFormulas::requireNoForesight() {
  for (const Bound& bound : derived_) {
    const std::size_t column = sheet_.firstDerived + reaches_.size();
    for (std::size_t i = 0; i < bound.columns.size(); ++i) {
      if (sheet_.preview.roles[column] == Role::State && reachOf(bound, i) > 0) {
        const Formula::Term& term = bound.formula.terms()[i];
        throw LogRefusal(
            {fmt::format("{} is part of the state, so it may not look ahead: the controller will "
                         "not know this value of {} when it acts.",
                         sheet_.quoted(column), sheet_.quoted(bound.columns[i])),
             {{"Leave it out of the state", {sheet_.choice(column, Role::Ignore)}}},
             "derive",
             bound.position + term.position,
             term.length});
      }
    }
    reaches_.push_back(reachOf(bound));
  }
}

std::vector<double> SheetFormulas::evaluate(const Bound& bound, int ahead) const {
  std::vector<TermReader> terms;
  terms.reserve(bound.columns.size());
  for (std::size_t i = 0; i < bound.columns.size(); ++i) {
    terms.emplace_back(sheet_, bound.columns[i], bound.formula.terms()[i], ahead);
  }
  std::vector<double> outcomes(sheet_.rows());
  parallelBlocks(outcomes.size(), 1 << 14, [&](std::size_t begin, std::size_t end) {
    sheet_.control.poll();
    std::vector<double> values(terms.size());
    for (std::size_t row = begin; row < end; ++row) {
      std::ranges::transform(terms, values.begin(), [&](const auto& term) { return term(row); });
      outcomes[row] = bound.formula(values);
    }
  });
  return outcomes;
}

void SheetFormulas::derive(bool ordering) {
  requireMemory(sizeof(double) * sheet_.rows() * sheet_.columns.size(), "Deriving its columns");
  for (std::size_t i = 0; i < derived_.size(); ++i) {
    const std::size_t column = sheet_.firstDerived + i;
    if (ordering || !ordersRows(sheet_.preview.roles[column])) {
      sheet_.setValues(column, evaluate(derived_[i]));
    }
  }
  if (ordering || !sheet_.has(Role::Next)) {
    return;
  }
  pairNextColumns(sheet_);  // Some may be derived.
  for (std::size_t i = 0; i < derived_.size(); ++i) {
    if (auto& next = sheet_.nextColumns[sheet_.firstDerived + i]; !next) {
      next = std::make_shared<const Column>(Column{.values = evaluate(derived_[i], 1)});
    }
  }
}

void SheetFormulas::deriveOrder() {
  const auto roles = std::span(sheet_.preview.roles).subspan(sheet_.firstDerived);
  if (std::ranges::any_of(roles, ordersRows)) {
    derive(true);
  }
}

bool SheetFormulas::applyEnds() {
  const std::vector<RowEnd> before = sheet_.ends;
  endAtFlags(sheet_, sheet_.firstDerived, sheet_.columns.size());
  if (ends_) {
    // If it looks ahead, the following row shows where the episode ended, and starts nothing.
    const bool showsEnd = reachOf(*ends_) > 0 && !sheet_.has(Role::Next);
    const std::vector<double> ended = evaluate(*ends_);
    for (std::size_t row = 0; row < ended.size(); ++row) {
      if (ended[row] == 0 || std::isnan(ended[row])) {
        continue;
      }
      if (showsEnd && before[row] == RowEnd::None) {
        sheet_.ends[row] = RowEnd::Terminal;
        sheet_.isNoStep[row + 1] = true;
        sheet_.endAt(row + 1, RowEnd::Truncated);
      } else {
        sheet_.endAt(row, RowEnd::Terminal);
      }
    }
    sheet_.note(fmt::format("An episode ends for good where {}.", oneLine(sheet_.source.ends)));
  }
  return sheet_.ends != before;
}

void SheetFormulas::apply() {
  requireNoForesight();
  derive(false);
  if (applyEnds()) {
    derive(false);  // So that none reaches into another episode.
  }
  if (!derived_.empty()) {
    sheet_.note(fmt::format("Derived: {}.", oneLine(sheet_.source.derive)));
  }
  if (reward_) {
    sheet_.rewards = evaluate(*reward_);
    sheet_.rewardLooksAhead = reachOf(*reward_) > 0;
    sheet_.note(fmt::format("The reward is {}.", oneLine(sheet_.source.reward)));
  }
  for (const Role role : {Role::Reward, Role::Cost}) {
    for (const std::size_t column : sheet_.columnsOf(role)) {
      sheet_.rewards = sheet_.values(column);
      for (double& reward : sheet_.rewards) {
        reward = (role == Role::Cost ? -reward : reward) + 0.0;
      }
      sheet_.rewardLooksAhead = column >= sheet_.firstDerived;
    }
  }
  requireNoMistake();
}

void SheetFormulas::requireNoMistake() const {
  if (mistake_) {
    throw LogRefusal(*mistake_);
  }
}

}  // namespace pfqi
