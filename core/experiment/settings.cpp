#include "core/experiment/settings.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/experiment/arms.hpp"
#include "core/formula/formula.hpp"
#include "core/log/logged_actions.hpp"
#include "core/log/roles.hpp"
#include "core/prices/read_prices.hpp"
#include "core/prices/session.hpp"

namespace pfqi {
namespace {

constexpr std::array<std::string_view, 2> presetNames{"quick", "paper"};

/// The type at the end of a path of members.
template <auto... Path>
using ValueAt = std::remove_cvref_t<decltype((std::declval<Experiment&>().*....*Path))>;

template <auto... Path>
constexpr Setting::Field<ValueAt<Path...>> field{
    [](const Experiment& experiment) -> const auto& {return (experiment.*....*Path);
}  // namespace
, [](Experiment& experiment, ValueAt<Path...> value) { (experiment.*....*Path) = std::move(value); }
};  // namespace pfqi

template <auto... Path>
Setting::Choice choice(std::vector<std::string_view> names) {
  return {
      std::move(names),
      [](const Experiment& experiment) { return static_cast<int>(field<Path...>.get(experiment)); },
      [](Experiment& experiment, int position) {
        field<Path...>.set(experiment, static_cast<ValueAt<Path...>>(position));
      }};
}

void requireFormula(std::string_view text) {
  if (!text.empty()) {
    [[maybe_unused]] const Formula formula(text);
  }
}

/// For what only the user's simulator can judge. A program's arguments end at a zero byte.
void anyText(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("Must be plain text.");
  }
}

// Logs and prices share these two.

void setDateOrder(Experiment& experiment, int position) {
  experiment.log.dateOrder = experiment.trading.prices.dateOrder = static_cast<DateOrder>(position);
}

void setTimeZone(Experiment& experiment, std::string zone) {
  experiment.log.timeZone = experiment.trading.prices.timeZone = std::move(zone);
}

std::vector<Setting> declareSettings() {
  using Integer = Setting::Integer;
  using Scope = Setting::Scope;
  return {
      {"algorithm", "", "Algorithm",
       "Persistent Fitted Q-Iteration (pfqi) learns every k from one batch. Options Fitted Value "
       "Iteration (ofvi) plans with a model, and compares sets of options.",
       choice<&Experiment::algorithm>({"pfqi", "ofvi"})},
      {"k", "", "Persistences k",
       "The alternatives to compare. At persistence k the controller holds each action for k "
       "steps, so it acts k times less often. Under ofvi, k = 1 is the primitive actions, and any "
       "other k adds options that hold each of them for k steps.",
       Setting::IntegerSet{field<&Experiment::persistences>, 1, 4096, 32}},
      {"option-sets", "", "Option sets",
       "The task's own sets of options to compare, or none. Each is tried with the primitive "
       "actions.",
       Setting::Text{field<&Experiment::ofvi, &OfviSettings::optionSets>,
                     [](std::string_view text) { readOptionSets(text); }, "NAME,..."},
       Scope::Ofvi},
      {"runs", "", "Runs",
       "How many times to repeat the experiment, each time on new samples. More runs narrow the "
       "95% intervals.",
       Integer{field<&Experiment::runs>, 1, 1000}},
      {"study", "", "Study",
       "What to vary besides k: the size of the batch (batch-size), or whether it is recorded at "
       "the base step or at each k (exploration).",
       choice<&Experiment::collection, &CollectionSettings::study>(
           {"none", "batch-size", "exploration"}),
       Scope::Collection},
      {"batch-sizes", "", "Batch sizes", "The numbers of episodes to compare, each at every k.",
       Setting::IntegerSet{field<&Experiment::collection, &CollectionSettings::batchSizes>, 1,
                           1'000'000, 8},
       Scope::BatchSizes},

      {"horizon", "Task", "Horizon H", "The longest an episode lasts, in the task's own steps.",
       Integer{field<&Experiment::timing, &Timing::horizon>, 1, 1'000'000}},
      {"gamma", "Task", "Discount gamma",
       "What a reward is worth when it comes one of the task's own steps later. The nearer to 1, "
       "the further the controller looks ahead, and the more iterations it needs.",
       Setting::Real{field<&Experiment::timing, &Timing::gamma>, 0, 1}},
      {"step-divisor", "Task", "Step divisor m",
       "Divides the task's time step by m, to try faster control. Episodes last as long (m H "
       "steps) and are discounted alike (gamma^(1/m) a step). Persistences and iterations count "
       "the shorter steps, so raise them too.",
       Integer{field<&Experiment::timing, &Timing::stepDivisor>, 1, 1000}},
      {"step-seconds", "Task", "Time step, in seconds",
       "The time between two rows of a log, or of a step of your simulator, so that each k reads "
       "as a frequency. 0 if it is not known.",
       Setting::Real{field<&Experiment::timing, &Timing::stepSeconds>, 0, 1e9}, Scope::BareLog},
      {"span", "Task", "Rows in a transition",
       "So many consecutive rows of a log are learned from as one step. It is above 1 for a plant "
       "that is logged far faster than it responds. Every k must be a multiple of it.",
       Integer{field<&Experiment::timing, &Timing::span>, 1, 4096}, Scope::BareLog},
      {"fee", "Task", "Fee",
       "What it costs, in units of the price, to change the position by one. From short to long "
       "costs twice as much.",
       Setting::Real{field<&Experiment::trading, &TradingSettings::fee>, 0, 1'000'000},
       Scope::Trading},

      {"episodes", "Batch", "Episodes",
       "How many episodes of random actions to record. Every k learns from this one batch.",
       Integer{field<&Experiment::collection, &CollectionSettings::episodes>, 1, 1'000'000},
       Scope::OneBatchSize},
      {"sampling-persistence", "Batch", "Sampling persistence",
       "How many steps each random action is held while the batch is recorded. Longer holds "
       "explore further from the start.",
       Integer{field<&Experiment::collection, &CollectionSettings::samplingPersistence>, 1, 4096},
       Scope::Collection},

      {"seed", "Learning", "Seed",
       "Decides every random draw. The same seed gives the same numbers.",
       Integer{field<&Experiment::seed>, 0, std::numeric_limits<int>::max()}},
      {"iterations", "Learning", "Iterations J",
       "How many times the values are fitted. Each iteration looks further ahead. Under pfqi it is "
       "rounded up to a multiple of each k.",
       Integer{field<&Experiment::learning, &LearningSettings::iterations>, 1, 1'000'000}},
      {"regressor", "Learning", "Regressor",
       "What represents Q: a forest of randomised trees (extra-trees), or a neural "
       "network with two layers of 64 units (mlp).",
       choice<&Experiment::learning, &LearningSettings::regressor>({"extra-trees", "mlp"}),
       Scope::Pfqi},
      {"layout", "Learning", "Layout",
       "A forest, or an output of the network, for each action (per-action); or one function of "
       "the state and the controls together (joint), which lets similar actions share data.",
       choice<&Experiment::learning, &LearningSettings::layout>({"per-action", "joint"}),
       Scope::Pfqi},

      {"trees", "Forest", "Trees", "Trees in each forest. More give a smoother Q, and take longer.",
       Integer{field<&Experiment::forest, &ForestSettings::trees>, 1, 10'000}, Scope::Forest},
      {"min-split", "Forest", "Smallest split", "A node with fewer samples than this is not split.",
       Integer{field<&Experiment::forest, &ForestSettings::minSplit>, 2, 1'000'000}, Scope::Forest},
      {"min-leaf", "Forest", "Smallest leaf",
       "The fewest samples in a leaf. Larger leaves average away more noise, and more detail.",
       Integer{field<&Experiment::forest, &ForestSettings::minLeaf>, 1, 1'000'000}, Scope::Forest},
      {"regrow-every", "Forest", "Regrow every R",
       "Grow new trees every R iterations, and only update their leaves in between, which is far "
       "faster. 1 is the exact algorithm.",
       Integer{field<&Experiment::forest, &ForestSettings::regrowEvery>, 1, 1'000'000},
       Scope::Forest},
      {"draft-percent", "Forest", "Trees in the draft, %",
       "Until the last few iterations a forest has only this percentage of its trees, which is "
       "faster. With R = 1 it always has them all.",
       Integer{field<&Experiment::forest, &ForestSettings::draftPercent>, 1, 100}, Scope::Forest},

      {"epochs", "Network", "Epochs",
       "Passes over the batch in each iteration. A fit starts from the weights of the last.",
       Integer{field<&Experiment::network, &NetworkSettings::epochs>, 1, 10'000}, Scope::Network},
      {"mini-batch", "Network", "Mini-batch", "Transitions in each step of Adam.",
       Integer{field<&Experiment::network, &NetworkSettings::miniBatch>, 1, 65'536},
       Scope::Network},
      {"learning-rate", "Network", "Learning rate",
       "Adam's step at the start of each fit. It falls to zero by the end.",
       Setting::Real{field<&Experiment::network, &NetworkSettings::learningRate>, 1e-9, 1},
       Scope::Network},

      {"start-value", "Options", "Starting value",
       "What every state is taken to be worth before the first iteration. Options speed up "
       "planning only if it is pessimistic: below the true values.",
       Setting::Real{field<&Experiment::ofvi, &OfviSettings::startValue>, -1e9, 1e9}, Scope::Ofvi},
      {"option-offset", "Options", "Option's offset",
       "The option keeps the machine until its wear is this far past the best threshold, 4.87.",
       Setting::Real{field<&Experiment::ofvi, &OfviSettings::optionOffset>, -4.8, 5.1},
       Scope::Ofvi},
      {"states", "Options", "States N", "How many states are drawn in each iteration.",
       Integer{field<&Experiment::ofvi, &OfviSettings::sampledStates>, 1, 1'000'000}, Scope::Ofvi},
      {"executions", "Options", "Executions L",
       "How many times each option is simulated from a state, to estimate what it is worth.",
       Integer{field<&Experiment::ofvi, &OfviSettings::executions>, 1, 1000}, Scope::Ofvi},
      {"degree", "Options", "Degree", "Of the polynomial that represents the value.",
       Integer{field<&Experiment::ofvi, &OfviSettings::degree>, 0, 10}, Scope::Ofvi},

      {"checkpoints", "Evaluation", "Checkpoints",
       "The fewest points on each curve. Points fall on multiples of k, so a large k may have "
       "fewer.",
       Integer{field<&Experiment::evaluation, &EvaluationSettings::checkpoints>, 1, 10'000}},
      {"evaluation-episodes", "Evaluation", "Episodes a checkpoint",
       "How many simulated episodes measure the expected return at each checkpoint.",
       Integer{field<&Experiment::evaluation, &EvaluationSettings::episodes>, 1, 100'000}},
      {"final-episodes", "Evaluation", "Episodes at the end",
       "How many simulated episodes measure the final expected return, which the table shows.",
       Integer{field<&Experiment::evaluation, &EvaluationSettings::finalEpisodes>, 1, 100'000}},
      {"pair-episodes", "Evaluation", "Episodes a pair",
       "Each final policy is also run at every other k, for this many episodes. 0 leaves that out. "
       "In trading, any other number plays every scored day.",
       Integer{field<&Experiment::evaluation, &EvaluationSettings::pairEpisodes>, 0, 100'000},
       Scope::Pairs},

      {"judge", "Advice", "Judge",
       "Who makes the advice. The simulator, or a twin that is learned from the batch, races every "
       "pair of a policy and a k'. The index is B_k alone. With auto it is the simulator if there "
       "is one, and otherwise the twin.",
       choice<&Experiment::evaluation, &EvaluationSettings::judge>(
           {"auto", "simulator", "twin", "index"})},
      {"judge-episodes", "Advice", "Episodes for the judge",
       "The most episodes that a pair plays in the judge's race. The winner is then scored on as "
       "many fresh ones.",
       Integer{field<&Experiment::evaluation, &EvaluationSettings::judgeEpisodes>, 2, 100'000}},

      {"learn-from", "Twin", "Learn from",
       "The recorded transitions (log), or a batch that is imagined in a twin of the plant. With "
       "auto it is the twin if the actions came from a controller, whose log misleads.",
       choice<&Experiment::twin, &TwinSettings::learnFrom>({"auto", "log", "twin"}), Scope::Pfqi},
      {"imagined-episodes", "Twin", "Imagined episodes",
       "How many episodes of up to 40 random steps to record in the twin, if policies learn there.",
       Integer{field<&Experiment::twin, &TwinSettings::imaginedEpisodes>, 1, 250'000}, Scope::Pfqi},
      {"starts", "Twin", "Starts",
       "Whether returns are measured from each episode's first state, or from a sample of all the "
       "states. With auto it is all, if a bare log is a few long records.",
       choice<&Experiment::twin, &TwinSettings::starts>({"auto", "first", "all"}), Scope::Log},

      {"columns", "Log", "Columns",
       "Roles for a log's columns, by name or by number, where their names do not tell: "
       "speed=state,#3=ignore. The roles are state, next, action, reward, cost, terminated, "
       "truncated, episode, step, time and ignore.",
       Setting::Text{field<&Experiment::log, &LogSource::columns>, requireRoleChoices,
                     "NAME=ROLE,..."},
       Scope::LogFile},
      {"reward", "Log", "Reward",
       "A formula for each row's reward, in place of a column: -abs(next(level) - target). It has "
       "arithmetic, comparisons, abs, min, max, sqrt and the like, next(x) and prev(x) for the "
       "rows beside it, and backticks around a name with odd characters.",
       Setting::Text{field<&Experiment::log, &LogSource::reward>, requireFormula, "FORMULA"},
       Scope::LogOrSimulator},
      {"ends", "Log", "Ends",
       "A formula that is true where a step ends its episode for good, as a crash or a goal does: "
       "next(level) > 100.",
       Setting::Text{field<&Experiment::log, &LogSource::ends>, requireFormula, "FORMULA"},
       Scope::LogOrSimulator},
      {"derive", "Log", "Derived columns",
       "Columns that are worked out from others: error = level - target; before = prev(level). "
       "Each joins the state, unless it is given another role.",
       Setting::Text{field<&Experiment::log, &LogSource::derive>,
                     [](std::string_view text) { readDerivations(text); }, "NAME=FORMULA"},
       Scope::LogFile},
      {"action-bins", "Log", "Action bins",
       "Rounds continuous actions to this many evenly spaced levels, from the least to the "
       "greatest: one number, or one for each of the first dimensions, which leaves out the rest. "
       "With none, actions are taken as they are.",
       Setting::Text{field<&Experiment::log, &LogSource::actionBins>,
                     [](std::string_view text) { readActionBins(text); }, "N,N,..."},
       Scope::LogOrSimulator},
      {"action-levels", "Log", "Action levels",
       "Rounds continuous actions to the nearest of these values, in place of bins: 0,30,100. A "
       "semicolon comes before those of each further dimension.",
       Setting::Text{field<&Experiment::log, &LogSource::actionLevels>,
                     [](std::string_view text) { readActionLevels(text); }, "X,X,..."},
       Scope::LogOrSimulator},
      {"unmarked-ends", "Log", "Unmarked ends",
       "What it means when an episode of a log ends with no flag: only that the recording stopped "
       "(truncated), or that nothing more can be earned, as after a crash (terminal). With auto it "
       "is truncated, but you are asked if the last rows pay unlike the rest.",
       choice<&Experiment::log, &LogSource::unmarkedEnds>({"auto", "truncated", "terminal"}),
       Scope::LogFile},
      {"episode-length", "Log", "Episode length",
       "Cuts an episode after this many rows, for a log that does not mark its time limit. 0 "
       "cuts none.",
       Integer{field<&Experiment::log, &LogSource::episodeLength>, 0, 10'000'000}, Scope::LogFile},
      {"resample", "Log", "Resample, in seconds",
       "Puts the rows on an even grid of times with this step, each column keeping its latest "
       "value. It suits a log that is uneven, or written on change. 0 takes the rows as they are.",
       Setting::Real{field<&Experiment::log, &LogSource::resample>, 0, 1e9}, Scope::LogFile},

      {"gym", "Your simulator", "Environment",
       "A Gymnasium environment: a registered id such as CartPole-v1, or FILE.py:NAME for a class "
       "or a function of your own. NAME may be left out if the file has one environment.",
       Setting::Text{field<&Experiment::simulator, &SimulatorSource::gym>, anyText,
                     "ID|FILE.py:NAME"},
       Scope::Program},
      {"gym-args", "Your simulator", "Keyword arguments",
       "For the environment, as Python literals: map_name='8x8', is_slippery=False.",
       Setting::Text{field<&Experiment::simulator, &SimulatorSource::gymArguments>, anyText,
                     "NAME=VALUE,..."},
       Scope::Program},
      {"fmu", "Your simulator", "FMU",
       "A co-simulation model of FMI 2 or 3, which FMPy runs. It needs a formula for the reward.",
       Setting::Text{field<&Experiment::simulator, &SimulatorSource::fmu>, anyText, "FILE.fmu"},
       Scope::Program},
      {"fmu-inputs", "Your simulator", "Inputs",
       "The inputs to act on, with their levels: valve = 0, 50, 100; fan. One with no levels is "
       "cut from its range in the model. By default, all the inputs.",
       Setting::Text{field<&Experiment::simulator, &SimulatorSource::fmuInputs>, anyText,
                     "NAME=X,X;..."},
       Scope::Simulator},
      {"fmu-outputs", "Your simulator", "Outputs",
       "The variables that the controller sees: level; flow. By default, all the outputs.",
       Setting::Text{field<&Experiment::simulator, &SimulatorSource::fmuOutputs>, anyText,
                     "NAME;..."},
       Scope::Simulator},
      {"fmu-starts", "Your simulator", "Starts",
       "Start values or parameters that each episode draws from a range, or has fixed: level = "
       "0.2..0.8; area = 2.",
       Setting::Text{field<&Experiment::simulator, &SimulatorSource::fmuStarts>, anyText,
                     "NAME=X..X;..."},
       Scope::Simulator},
      {"fmu-step", "Your simulator", "Step, in seconds",
       "The time for which the FMU is advanced at each step. 0 takes the model's own.",
       Setting::Real{field<&Experiment::simulator, &SimulatorSource::fmuStep>, 0, 1e8},
       Scope::Simulator},
      {"simulator", "Your simulator", "Command",
       "Any program that speaks the workbench's protocol on its input and output. A shell runs the "
       "command.",
       Setting::Text{field<&Experiment::simulator, &SimulatorSource::command>, anyText, "COMMAND"},
       Scope::Program},
      {"python", "Your simulator", "Python",
       "The interpreter that has Gymnasium or FMPy. By default it is python3, the active "
       "environment's.",
       Setting::Text{field<&Experiment::simulator, &SimulatorSource::python>, anyText, "PROGRAM"},
       Scope::Program},
      {"simulator-timeout", "Your simulator", "Timeout, in seconds",
       "How long the simulator may take to start, or be late with an answer, before it counts as "
       "hung.",
       Integer{field<&Experiment::simulator, &SimulatorSource::timeoutSeconds>, 1, 86'400},
       Scope::Simulator},

      {"date-order", "Dates", "Date order",
       "How to read a date such as 01/02/2017. With auto, some date in the files must settle it.",
       Setting::Choice{{"auto", "day-first", "month-first"},
                       [](const Experiment& experiment) {
                         return static_cast<int>(experiment.trading.prices.dateOrder);
                       },
                       setDateOrder},
       Scope::AnyFile},
      {"time-zone", "Dates", "Time zone",
       "The zone of times that carry no offset: a name such as Europe/Athens, or an offset such as "
       "UTC+2. With auto it is UTC, unless a file of prices tells another.",
       Setting::Text{
           {field<&Experiment::trading, &TradingSettings::prices, &PriceSource::timeZone>.get,
            setTimeZone},
           requireTimeZone,
           "ZONE"},
       Scope::AnyFile},

      {"session", "Price files", "Session, in UTC",
       "The first and the last minute of a trading day. Its first hour only fills the history.",
       Setting::Text{field<&Experiment::trading, &TradingSettings::prices, &PriceSource::session>,
                     [](std::string_view text) { readSession(text); }, "HH:MM-HH:MM"},
       Scope::PriceFiles},
  };
}

}  // namespace

bool Setting::isUsualIn(const Experiment& experiment) const {
  const bool pfqi = experiment.algorithm == Algorithm::Pfqi;
  const bool collects = pfqi && experiment.log.files.empty();
  switch (scope) {
    case Scope::Any:
      return true;
    case Scope::Pfqi:
      return pfqi;
    case Scope::Collection:
      return collects;
    case Scope::OneBatchSize:
      return collects && experiment.collection.study != Study::BatchSize;
    case Scope::BatchSizes:
      return collects && experiment.collection.study == Study::BatchSize;
    case Scope::Pairs:
      return pfqi && experiment.collection.study == Study::None;
    case Scope::Forest:
      return pfqi && experiment.learning.regressor == RegressorKind::ExtraTrees;
    case Scope::Network:
      return pfqi && experiment.learning.regressor == RegressorKind::Network;
    case Scope::Ofvi:
      return !pfqi;
    default:
      return false;
  }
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

}  // namespace pfqi
