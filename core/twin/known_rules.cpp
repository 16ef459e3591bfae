#include "core/twin/known_rules.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <boost/container/small_vector.hpp>
#include <nlohmann/json.hpp>

#include "core/base/statistics.hpp"
#include "core/base/text.hpp"
#include "core/formula/formula.hpp"

namespace pfqi {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LogFormulas, reward, ends, derive)

/// Turns a formula on rows into one on trajectories. A row holds a state and the action taken
/// there, and is known by its lag: 0 is the last state, whose action is still to come.
class KnownRules::Binder {
 public:
  Binder(const std::string& derive, const Spaces& spaces)
      : derivations_(readDerivations(derive)), spaces_(spaces) {}

  [[nodiscard]] const std::vector<Derivation>& derivations() const { return derivations_; }

  /// The values of the state that were bound since the last call.
  std::set<std::size_t> takeValuesRead() { return std::exchange(read_, {}); }

  /// Empty if it reads anything else. It may use only so many of the derivations, as it follows
  /// those.
  [[nodiscard]] Reader bind(const Formula& formula, int lag, std::size_t derivations) {
    std::vector<Reader> terms;
    for (const Formula::Term& term : formula.terms()) {
      if (++work_ > mostWork || !terms.emplace_back(bind(term, lag - term.shift, derivations))) {
        return {};
      }
    }
    return [formula, terms](const Trajectory& past) {
      boost::container::small_vector<double, 16> values;
      for (const Reader& term : terms) {
        values.push_back(term(past));
      }
      return formula({values.data(), values.size()});
    };
  }

 private:
  /// Derivations that each read the last one twice would otherwise take for ever.
  static constexpr int mostWork = 10'000;

  [[nodiscard]] Reader bind(const Formula::Term& term, int lag, std::size_t derivations) {
    const std::string name = lowerCase(term.column);
    const auto& names = spaces_.stateNames;
    auto found = std::ranges::find(names, term.column);
    found = found != names.end() ? found : std::ranges::find(names, name, lowerCase);
    if (found != names.end() && lag >= 0 && !term.word) {
      read_.insert(found - names.begin());
      return [lag, value = found - names.begin()](const Trajectory& past) {
        return past.state(std::min<std::size_t>(lag, past.actions.size()))[value];
      };
    }
    for (std::size_t index = 0; index < derivations; ++index) {
      if (lowerCase(derivations_[index].name) == name) {
        return bind(derivations_[index].formula, lag, index);
      }
    }
    return lag >= 1 ? bindAction(term, lag) : Reader();
  }

  [[nodiscard]] Reader bindAction(const Formula::Term& term, int lag) const {
    const ActionSet& actions = spaces_.actions;
    const auto& controls = actions.controlNames();
    const auto control = std::ranges::find(controls, lowerCase(term.column), lowerCase);
    if (term.word ? actions.numeric() : control == controls.end()) {
      return {};
    }
    std::vector<double> values(actions.size());
    for (Action action = 0; action < actions.size(); ++action) {
      values[action] =
          term.word ? static_cast<double>(lowerCase(actions.label(action)) == lowerCase(*term.word))
                    : actions.controls(action)[control - controls.begin()];
    }
    return [lag, values](const Trajectory& past) {
      return values[past.actions[past.actions.size() -
                                 std::min<std::size_t>(lag, past.actions.size())]];
    };
  }

  std::vector<Derivation> derivations_;
  const Spaces& spaces_;
  int work_ = 0;
  std::set<std::size_t> read_;
};

namespace {

/// Whether the reader gives each step's logged value, but for a tenth of their spread. Actions that
/// were cut into levels leave some error.
bool reproduces(const Excerpt& rows, const std::function<double(const Trajectory&)>& reader,
                const std::function<double(const Transition&)>& loggedOf) {
  constexpr int depth = 8;
  std::vector<double> logged;
  double squares = 0;
  for (const std::size_t row :
       rowsWhere(rows, [&](std::size_t each) { return each % 2 == 0 || rows[each].terminal; })) {
    Trajectory past = rows.pastOf(row, depth);
    past.append(rows[row].action, rows.batch().state(rows[row].next));
    squares += std::pow(reader(past) - logged.emplace_back(loggedOf(rows[row])), 2);
  }
  const double mean = estimateMean(logged).mean;
  double spread = 0;
  for (const double value : logged) {
    spread += std::pow(value - mean, 2);
  }
  return squares <= 0.01 * spread;
}

}  // namespace

KnownRules::KnownRules(LogFormulas formulas, const Spaces& spaces)
    : formulas_(std::move(formulas)) {
  Binder binder(formulas_.derive, spaces);
  const std::size_t all = binder.derivations().size();
  for (std::size_t index = 0; index < all; ++index) {
    const Derivation& derivation = binder.derivations()[index];
    const auto found = std::ranges::find(spaces.stateNames, derivation.name);
    if (const Reader reader = binder.bind(derivation.formula, 0, index);
        reader && found != spaces.stateNames.end()) {
      derived_.emplace_back(found - spaces.stateNames.begin(), reader);
    }
  }
  if (!formulas_.reward.empty()) {
    binder.takeValuesRead();
    reward_ = binder.bind(Formula(formulas_.reward), 1, all);
    rewarded_ = binder.takeValuesRead();
  }
  if (!formulas_.ends.empty()) {
    ends_ = binder.bind(Formula(formulas_.ends), 1, all);
  }
}

KnownRules::KnownRules(const LogFormulas& formulas, const Spaces& spaces, const Excerpt& rows)
    : KnownRules(formulas, spaces) {
  if (!reward_ || !reproduces(rows, reward_, &Transition::reward)) {
    reward_ = nullptr;
    rewarded_.clear();
    formulas_.reward.clear();
  }
  if (!ends_ || !reproduces(
                    rows, [&](const Trajectory& past) { return ends(past).value_or(false); },
                    &Transition::terminal)) {
    ends_ = nullptr;
    formulas_.ends.clear();
  }
  std::erase_if(derived_, [&](const auto& rule) {
    return !reproduces(rows, rule.second, [&](const Transition& step) {
      return rows.batch().state(step.next)[rule.first];
    });
  });
}

KnownRules::KnownRules(const nlohmann::json& stored, const Spaces& spaces)
    : KnownRules(stored.get<LogFormulas>(), spaces) {
  const std::vector<std::size_t> kept = stored.at("derived");
  std::erase_if(derived_,
                [&](const auto& rule) { return std::ranges::count(kept, rule.first) == 0; });
}

void KnownRules::derive(Trajectory& past) const {
  for (const auto& [place, reader] : derived_) {
    if (const double value = reader(past); !std::isnan(value)) {
      past.states[past.states.size() - past.stateSize + place] = value;
    }
  }
}

std::optional<double> KnownRules::reward(const Trajectory& past) const {
  const double value = reward_ ? reward_(past) : std::nan("");
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

std::optional<bool> KnownRules::ends(const Trajectory& past) const {
  const double value = ends_ ? ends_(past) : std::nan("");
  return std::isnan(value) ? std::nullopt : std::optional(value != 0);
}

nlohmann::json KnownRules::encode() const {
  std::vector<std::size_t> kept(derived_.size());
  std::ranges::transform(derived_, kept.begin(), [](const auto& rule) { return rule.first; });
  return {{"reward", formulas_.reward},
          {"ends", formulas_.ends},
          {"derive", formulas_.derive},
          {"derived", kept}};
}

}  // namespace pfqi
