#include "core/outside/described_actions.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/core.h>

#include "core/base/text.hpp"
#include "core/log/examination.hpp"
#include "core/log/logged_actions.hpp"

namespace pfqi {
namespace {

[[noreturn]] void refuse(const std::string& message, const std::string& setting = "action-levels") {
  throw LogRefusal({message, {}, setting});
}

/// One serves every control.
template <class Value>
const Value& ownOf(const std::vector<Value>& given, std::size_t control, std::size_t controls,
                   const std::string& setting) {
  if (given.size() != 1 && given.size() != controls) {
    refuse(fmt::format("An action has {}, but levels are given for {}.",
                       counted(controls, "number"), given.size()),
           setting);
  }
  return given[control % given.size()];
}

std::vector<double> levelsOf(const Description& description, std::size_t position,
                             const LogSource& reading) {
  const Description::Control& control = description.controls[position];
  const std::size_t controls = description.controls.size();
  if (const auto lists = readActionLevels(reading.actionLevels); !lists.empty()) {
    std::vector<double> levels = ownOf(lists, position, controls, "action-levels");
    if (control.range &&
        !(control.range->contains(levels.front()) && control.range->contains(levels.back()))) {
      refuse(fmt::format("The levels of {} must be from {} to {}.", excerpt(control.name),
                         control.range->low, control.range->high));
    }
    return levels;
  }
  if (!control.levels.empty()) {
    return control.levels;
  }
  if (!control.range) {
    refuse(fmt::format("{} has no bounds, so give its levels.", excerpt(control.name)));
  }
  const std::vector<int> bins = readActionBins(reading.actionBins);
  const int usual = std::pow(3, controls) <= maxActions ? 3 : 2;
  const int count = bins.empty() ? usual : ownOf(bins, position, controls, "action-bins");
  return count == 1 ? std::vector{std::midpoint(control.range->low, control.range->high)}
                    : evenlySpaced(*control.range, count);
}

}  // namespace

ActionSet actionsOf(const Description& description, const LogSource& reading) {
  std::vector<std::vector<double>> levels;
  std::vector<std::string> names;
  double count = std::max(1.0, static_cast<double>(description.actionLabels.size()));
  for (const Description::Control& control : description.controls) {
    std::vector<double>& own = levels.emplace_back(levelsOf(description, names.size(), reading));
    std::ranges::sort(own);
    own.erase(std::unique(own.begin(), own.end()), own.end());
    count *= static_cast<double>(own.size());
    names.push_back(control.name);
  }
  if (count < 2 || count > maxActions) {
    refuse(fmt::format("It has {:.0f} action{}, and PFQI needs from 2 to {}.", count,
                       count == 1 ? "" : "s", maxActions),
           levels.empty() ? "" : "action-bins");
  }
  return levels.empty() ? ActionSet::named(description.actionLabels)
                        : ActionSet::grid(std::move(levels), std::move(names));
}

}  // namespace pfqi
