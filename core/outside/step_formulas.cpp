#include "core/outside/step_formulas.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formula/formula.hpp"
#include "core/log/examination.hpp"

namespace pfqi {

StepFormulas::StepFormulas(const std::string& reward, const std::string& ends, const Spaces& spaces)
    : reward_(bind(reward, "reward", spaces)), ends_(bind(ends, "ends", spaces)) {}

StepFormulas::Reader StepFormulas::bind(const std::string& text, const std::string& setting,
                                        const Spaces& spaces) try {
  if (text.empty()) {
    return {};
  }
  const Formula formula(text);
  const std::size_t stateSize = spaces.stateNames.size();
  std::vector<std::string> names = spaces.stateNames;
  std::ranges::copy(spaces.actions.controlNames(), std::back_inserter(names));
  names.resize(std::max(names.size(), stateSize + 1), "action");
  const std::vector<std::size_t> columns = formula.columnsAmong(names);

  std::vector<Reader> terms;
  for (const Formula::Term& term : formula.terms()) {
    const std::size_t column = columns[terms.size()];
    const bool ofState = column < stateSize;
    if (term.shift < 0 || term.shift > (ofState ? 1 : 0) ||
        (term.word && (ofState || spaces.actions.numeric()))) {
      throw FormulaError(
          "A simulator's formula reads only the state, the action, and with next() the state after "
          "it.",
          term.position, term.length);
    }
    if (ofState) {
      terms.emplace_back([column, later = term.shift > 0](StateView state, Action, StateView next) {
        return (later ? next : state)[column];
      });
      continue;
    }
    std::vector<double> byAction(spaces.actions.size());
    for (Action action = 0; action < spaces.actions.size(); ++action) {
      byAction[action] = term.word ? static_cast<double>(lowerCase(spaces.actions.label(action)) ==
                                                         lowerCase(*term.word))
                                   : spaces.actions.controls(action)[column - stateSize];
    }
    terms.emplace_back(
        [byAction](StateView, Action action, StateView) { return byAction[action]; });
  }
  return [formula, terms](StateView state, Action action, StateView next) {
    std::vector<double> values(terms.size());
    std::ranges::transform(terms, values.begin(),
                           [&](const Reader& term) { return term(state, action, next); });
    const double value = formula(values);
    if (std::isnan(value)) {
      throw InputError(fmt::format("The formula {} has no value on the step from ({}) to ({}).",
                                   excerpt(formula.text()), fmt::join(state, ", "),
                                   fmt::join(next, ", ")));
    }
    return value;
  };
} catch (const FormulaError& error) {
  throw LogRefusal({error.what(), {}, setting, error.position(), error.length()});
}

StepOutcome StepFormulas::outcomeOf(StateView state, Action action, StateView next,
                                    StepOutcome said) const {
  said.reward = reward_ ? reward_(state, action, next) : said.reward;
  said.terminal = said.terminal || (ends_ && ends_(state, action, next) != 0);
  return said;
}

}  // namespace pfqi
