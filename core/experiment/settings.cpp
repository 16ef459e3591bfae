#include "core/experiment/settings.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/log/logged_actions.hpp"
#include "core/log/roles.hpp"
#include "core/prices/read_prices.hpp"
#include "core/prices/time_stamp.hpp"
#include "core/task/task.hpp"

namespace pfqi {
namespace {

constexpr std::array<std::string_view, 2> presetNames{"quick", "paper"};
constexpr int maxBaseHorizon = 10'000'000;

template <auto Field>
Setting::Choice choice(std::vector<std::string_view> names) {
  return {std::move(names),
          [](const Experiment& experiment) { return static_cast<int>(experiment.*Field); },
          [](Experiment& experiment, int position) {
            using Enumeration = std::remove_reference_t<decltype(experiment.*Field)>;
            experiment.*Field = static_cast<Enumeration>(position);
          }};
}

std::vector<Setting> declareSettings() {
  using Integer = Setting::Integer;
  using Scope = Setting::Scope;
  return {
      {"k", "", "Persistences k",
       "The alternatives to compare. At persistence k the controller holds each action for k "
       "steps, so it acts k times less often.",
       Setting::IntegerSet{&Experiment::persistences, 1, 4096, 32}},
      {"runs", "", "Runs",
       "How many times to repeat the experiment, each time on a new batch. More runs narrow the "
       "95% intervals.",
       Integer{&Experiment::runs, 1, 1000}},

      {"horizon", "Task", "Horizon H", "The longest an episode lasts, in the task's own steps.",
       Integer{&Experiment::horizon, 1, 1'000'000}},
      {"gamma", "Task", "Discount gamma",
       "What a reward is worth when it comes one of the task's own steps later. The nearer to 1, "
       "the further the controller looks ahead, and the more iterations it needs.",
       Setting::Real{&Experiment::gamma, 0, 1}},
      {"step-divisor", "Task", "Step divisor m",
       "Divides the task's time step by m, to try faster control. Episodes last as long (m H "
       "steps) and are discounted alike (gamma^(1/m) a step). Persistences and iterations count "
       "the shorter steps, so raise them too.",
       Integer{&Experiment::stepDivisor, 1, 1000}},
      {"step-seconds", "Task", "Time step, in seconds",
       "The time between two rows of a log, so that each k reads as a frequency. 0 if it is not "
       "known.",
       Setting::Real{&Experiment::stepSeconds, 0, 1e9}, Scope::BareLog},
      {"fee", "Task", "Fee",
       "What it costs, in units of the price, to change the position by one. From short to long "
       "costs twice as much.",
       Setting::Real{&Experiment::fee, 0, 1'000'000}, Scope::Trading},

      {"episodes", "Batch", "Episodes",
       "How many episodes of random actions to record. Every k learns from this one batch.",
       Integer{&Experiment::episodes, 1, 1'000'000}, Scope::Collection},
      {"sampling-persistence", "Batch", "Sampling persistence",
       "How many steps each random action is held while the batch is recorded. Longer holds "
       "explore further from the start.",
       Integer{&Experiment::samplingPersistence, 1, 4096}, Scope::Collection},
      {"seed", "Batch", "Seed",
       "Decides every random draw, in the batch and after it. The same seed gives the same "
       "numbers.",
       Integer{&Experiment::seed, 0, std::numeric_limits<int>::max()}},

      {"algorithm", "Learning", "Algorithm",
       "How to learn. Persistent Fitted Q-Iteration (pfqi) learns every k from the same batch.",
       choice<&Experiment::algorithm>({"pfqi"})},
      {"iterations", "Learning", "Iterations J",
       "How many times Q is fitted. Each iteration looks one step further ahead. Rounded up to a "
       "multiple of each k.",
       Integer{&Experiment::iterations, 1, 1'000'000}},
      {"regressor", "Learning", "Regressor",
       "The model that represents Q. Extra-trees is a forest of randomised regression trees.",
       choice<&Experiment::regressor>({"extra-trees"})},

      {"layout", "Forest", "Layout",
       "One forest for each action (per-action), or one on the state and the controls together "
       "(joint), which lets similar actions share data.",
       choice<&Experiment::layout>({"per-action", "joint"})},
      {"trees", "Forest", "Trees", "Trees in each forest. More give a smoother Q, and take longer.",
       Integer{&Experiment::trees, 1, 10'000}},
      {"min-split", "Forest", "Smallest split", "A node with fewer samples than this is not split.",
       Integer{&Experiment::minSplit, 2, 1'000'000}},
      {"min-leaf", "Forest", "Smallest leaf",
       "The fewest samples in a leaf. Larger leaves average away more noise, and more detail.",
       Integer{&Experiment::minLeaf, 1, 1'000'000}},
      {"regrow-every", "Forest", "Regrow every R",
       "Grow new trees every R iterations, and only update their leaves in between, which is far "
       "faster. 1 is the exact algorithm.",
       Integer{&Experiment::regrowEvery, 1, 1'000'000}},

      {"checkpoints", "Evaluation", "Checkpoints",
       "The fewest points on each curve. Points fall on multiples of k, so a large k may have "
       "fewer.",
       Integer{&Experiment::checkpoints, 1, 10'000}},
      {"evaluation-episodes", "Evaluation", "Episodes a checkpoint",
       "How many simulated episodes measure the expected return at each checkpoint.",
       Integer{&Experiment::evaluationEpisodes, 1, 100'000}},
      {"final-episodes", "Evaluation", "Episodes at the end",
       "How many simulated episodes measure the final expected return, which the table shows.",
       Integer{&Experiment::finalEpisodes, 1, 100'000}},

      {"columns", "Log", "Columns",
       "Roles for a log's columns, by name or by number, where their names do not tell: "
       "speed=state,#3=ignore. The roles are state, next, action, reward, cost, terminated, "
       "truncated, episode, step and ignore.",
       Setting::Text{&Experiment::columns, requireRoleChoices, "NAME=ROLE,..."}, Scope::LogFile},
      {"action-bins", "Log", "Action bins",
       "Cuts continuous actions into this many levels of equal width: one number, or one for each "
       "of the first dimensions, which leaves out the rest. "
       "With none, actions are taken as they are.",
       Setting::Text{&Experiment::actionBins, [](std::string_view text) { readActionBins(text); },
                     "N,N,..."},
       Scope::LogFile},
      {"unmarked-ends", "Log", "Unmarked ends",
       "What it means when an episode of a log ends with no flag: only that the recording stopped "
       "(truncated), or that nothing more can be earned, as after a crash (terminal).",
       choice<&Experiment::unmarkedEnds>({"truncated", "terminal"}), Scope::LogFile},

      {"date-order", "Price files", "Date order",
       "How to read a date such as 01/02/2017. With auto, some date in the files must settle it.",
       choice<&Experiment::dateOrder>({"auto", "day-first", "month-first"}), Scope::PriceFiles},
      {"time-zone", "Price files", "Time zone",
       "The zone of times that carry no offset: a name such as Europe/Athens, or an offset such as "
       "UTC+2. With auto it is New York for HistData's files, and otherwise UTC.",
       Setting::Text{&Experiment::timeZone, requireTimeZone, "ZONE"}, Scope::PriceFiles},
      {"session", "Price files", "Session, in UTC",
       "The first and the last minute of a trading day. Its first hour only fills the history.",
       Setting::Text{&Experiment::session, [](std::string_view text) { readSession(text); },
                     "HH:MM-HH:MM"},
       Scope::PriceFiles},
  };
}

std::vector<Problem> rangeProblems(const Experiment& experiment) {
  std::vector<Problem> problems;
  for (const Setting& setting : settings()) {
    const std::string text = setting.text(experiment);
    try {
      Experiment reread;
      setting.assign(reread, text);
      // Only a set can come back changed.
      if (setting.text(reread) != text) {
        problems.push_back({setting.key, "Must be in ascending order, with no repeats."});
      }
    } catch (const InputError& error) {
      problems.push_back({setting.key, error.what()});
    }
  }
  return problems;
}

}  // namespace

bool Setting::appliesTo(const Task& task, const Inputs& inputs) const {
  switch (scope) {
    case Scope::Trading:
      return task.takesPrices;
    case Scope::PriceFiles:
      return !inputs.priceFiles.empty();
    case Scope::Collection:
      return inputs.logFile.empty();
    case Scope::BareLog:
      return task.onlyReplays;
    case Scope::LogFile:
      return !inputs.logFile.empty();
    case Scope::Any:
      break;
  }
  return std::ranges::count(task.fixedSettings, key) == 0;
}

std::span<const Setting> settings() {
  static const std::vector<Setting> all = declareSettings();
  return all;
}

const Setting& findSetting(std::string_view key) {
  std::vector<std::string_view> keys;
  for (const Setting& setting : settings()) {
    if (setting.key == key) {
      return setting;
    }
    keys.push_back(setting.key);
  }
  throw InputError(
      fmt::format("There is no setting \"{}\". The settings are {}.", key, fmt::join(keys, ", ")));
}

std::string_view presetName(Preset preset) {
  return presetNames.at(static_cast<std::size_t>(preset));
}

Preset findPreset(std::string_view name) {
  const auto* found = std::find(presetNames.begin(), presetNames.end(), name);
  if (found == presetNames.end()) {
    throw InputError(fmt::format("There is no preset \"{}\". The presets are {}.", name,
                                 fmt::join(presetNames, ", ")));
  }
  return static_cast<Preset>(found - presetNames.begin());
}

std::vector<Problem> validate(const Experiment& experiment) {
  std::vector<Problem> problems = rangeProblems(experiment);
  if (!problems.empty()) {
    return problems;
  }
  if (experiment.baseHorizon() > maxBaseHorizon) {
    problems.push_back({"step-divisor",
                        fmt::format("Must be at most {} at this horizon: an episode has at most {} "
                                    "steps.",
                                    maxBaseHorizon / experiment.horizon, maxBaseHorizon)});
  }
  // B_k divides by 1 - gamma^k.
  if (experiment.baseGamma() >= 1) {
    problems.push_back({"gamma", "Must be further from 1: the discount of a step rounds to 1."});
  }
  return problems;
}

void requireValid(const Experiment& experiment) {
  const std::vector<Problem> problems = validate(experiment);
  if (!problems.empty()) {
    throw InputError(fmt::format("{}: {}", problems.front().key, problems.front().message));
  }
}

}  // namespace pfqi
