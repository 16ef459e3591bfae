#include "core/problem/subject.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/batch/word_effects.hpp"
#include "core/experiment/arms.hpp"
#include "core/forest/forest_q.hpp"
#include "core/log/read_log.hpp"
#include "core/ofvi/generative_model.hpp"
#include "core/prices/read_prices.hpp"
#include "core/problem/own_task.hpp"

namespace pfqi {
namespace {

Task taskOfLog(const Experiment& imported, const UserData& data) {
  const std::shared_ptr<const Log>& log = data.log;
  if (!log) {
    throw InputError("The experiment names no log.");
  }
  const int span = data.behaviour->span;
  // The usual discount is for a step in which the plant moves.
  const double gamma = imported.timing.gamma == Timing().gamma
                           ? std::pow(Timing().gamma, 1.0 / span)
                           : imported.timing.gamma;
  const bool joint = effectsOfWords(log->batch) && log->batch.stateSize < maxFeatures;
  const Layout layout =
      joint ? Layout::Joint : suitableLayout(log->batch.stateSize, log->batch.actions);
  const auto adjustPreset = [log, span, gamma, layout](Experiment& experiment) {
    experiment.timing = {.horizon = 1'000'000, .gamma = gamma, .span = span};
    for (int& k : experiment.persistences) {
      k *= span;
    }
    std::erase_if(experiment.persistences, [](int k) { return k > 4096; });
    // Further runs would bring no further data, and only the first is judged.
    experiment.runs = experiment.preset == Preset::Quick ? 1 : experiment.runs;
    experiment.evaluation.judgeEpisodes = 256;
    experiment.learning.iterations =
        span * std::min(evenIterations((lookAhead(gamma) + span - 1) / span), 1024);
    experiment.learning.layout = layout;
    if (experiment.preset == Preset::Quick) {
      experiment.forest.regrowEvery = 40;  // At the usual discount, only the checkpoints regrow.
    }
  };
  return {.name = std::string(logTaskName),
          .title = fileNames(imported.log.files),
          .summary = "Your own transitions, with no simulator.",
          .stateNames = log->stateNames,
          .actions = log->batch.actions,
          .stepSeconds = 0,
          .adjustPreset = adjustPreset,
          .fixedSettings = {"horizon", "step-divisor"}};
}

Task taskOfResult(std::span<const Task> tasks, const Experiment& experiment, const Spaces& stored) {
  const auto known = std::ranges::find(tasks, experiment.task, &Task::name);
  if (known != tasks.end() && known->stateNames == stored.stateNames &&
      known->actions == stored.actions) {
    return *known;
  }
  const bool own = experiment.task == ownTaskName;
  return {.name = experiment.task,
          .title = own ? experiment.simulator.title() : experiment.task,
          .summary = own ? "Its simulator has not been started, so nothing can play the policies."
                         : "This program has no simulator of this task.",
          .stateNames = stored.stateNames,
          .actions = stored.actions,
          .stepSeconds = stored.stepSeconds * experiment.timing.stepDivisor,
          .adjustPreset = [experiment](Experiment& preset) { preset = experiment; }};
}

std::vector<Objection> objectionsToPlanning(const Task& task, const Experiment& experiment) {
  for (const std::string& set : readOptionSets(experiment.ofvi.optionSets)) {
    if (std::ranges::count(task.optionSets, set) == 0) {
      return {{"option-sets",
               fmt::format("Must be none, or from {}.", fmt::join(task.optionSets, ", "))}};
    }
  }
  if (const int fewest = task.makeModel(experiment)->basis().fewestStates;
      experiment.ofvi.sampledStates < fewest) {
    return {{"states", fmt::format("Must be at least {}, to fit the value.", fewest)}};
  }
  return {};
}

bool suitsItsKind(const Setting& setting, const SimulatorSource& source) {
  return setting.key.starts_with("gym-")   ? !source.gym.empty()
         : setting.key.starts_with("fmu-") ? !source.fmu.empty()
                                           : setting.key != "python" || source.command.empty();
}

void makeAbsolute(std::vector<std::string>& files) {
  for (std::string& file : files) {
    file = std::filesystem::absolute(file);
  }
}

UserData withPrices(std::span<const Task> tasks, Experiment& draft, JobControl& control) {
  const Task* task = draft.task == logTaskName || draft.task == ownTaskName
                         ? nullptr
                         : &findTask(tasks, draft.task);
  UserData data;
  if (PriceSource& source = draft.trading.prices; !source.files.empty()) {
    if (task == nullptr || !task->onPrices) {
      throw InputError(fmt::format("Prices are for trading, not for {}.", draft.task));
    }
    data.prices = std::make_shared<const Prices>(readPrices(source, control));
    if (data.prices->scoredDays().empty()) {
      throw InputError(splitText(*data.prices));
    }
    makeAbsolute(source.files);
  }
  return data;
}

void addLog(UserData& data, std::span<const Task> tasks, Experiment& draft, Log log,
            const JobControl& control) {
  dropRareActions(log);
  if (draft.task != logTaskName) {
    const Task task = data.simulator ? taskOf(data.simulator) : findTask(tasks, draft.task);
    whileReading(draft.log.files.front(), [&] {
      attach(log, {task.stateNames, task.actions}, task.title);
    });
  } else if (draft.timing.stepSeconds == 0) {
    draft.timing.stepSeconds = log.stepSeconds;
  }
  data.setLog(std::move(log), control);
  makeAbsolute(draft.log.files);
}

}  // namespace

void UserData::setLog(Log read, const RunControl& control) {
  behaviour = surveyBehaviour(read.batch, control);
  log = std::make_shared<const Log>(std::move(read));
}

// Many actions leave each too few rows for a forest of its own.
Layout suitableLayout(std::size_t stateSize, const ActionSet& actions) {
  const bool fits = stateSize + actions.levels().size() <= maxFeatures;
  return actions.numeric() && actions.size() > fewActions && fits ? Layout::Joint
                                                                  : Layout::PerAction;
}

int lookAhead(double gamma) {
  return static_cast<int>(std::clamp(std::ceil(std::log(0.05) / std::log(gamma)), 1.0, 1e6));
}

int evenIterations(int fewest) {
  constexpr int largestK = 64;
  return (fewest + largestK - 1) / largestK * largestK;
}

Subject::Subject(std::span<const Task> tasks, const Experiment& experiment, UserData data,
                 const std::optional<Spaces>& stored)
    : Subject(experiment.task == logTaskName ? taskOfLog(experiment, data)
              : data.simulator               ? taskOf(data.simulator)
              : stored                       ? taskOfResult(tasks, experiment, *stored)
                                             : findTask(tasks, experiment.task)) {
  data_ = std::move(data);
  imported_ = experiment;
  if (isOwnSimulator()) {
    stem_ = std::string(words(title_ + ".simulator", ".:/").front());
  }
  if (data_.prices && task_.onPrices) {
    task_ = task_.onPrices(data_.prices);
    title_ += " on " + fileNames(experiment.trading.prices.files);
  }
  if (data_.log) {
    const std::string name = fileNames(experiment.log.files);
    title_ = isBareLog() ? name : name + " on " + title_;
    stem_ = std::string(words(fileName(experiment.log.files.front()) + ".log", ".").front());
  }
}

Subject::Subject(const Task& task) : task_(task), title_(task.title), stem_(task.name) {}

Subject Subject::withSimulator(std::shared_ptr<const OwnSimulator> simulator) const {
  const bool sameSpaces = simulator->spaces.stateNames == task_.stateNames &&
                          simulator->spaces.actions == task_.actions;
  if (!sameSpaces || simulator->behaviour != data_.simulatorBehaviour) {
    throw InputError(
        fmt::format("The simulator {} as it did when this result began, so going on would mix two "
                    "sets of data. Use the same version of it, or set it up afresh as your "
                    "simulator, for a new result.",
                    sameSpaces ? "no longer behaves" : "does not have the same state and actions"));
  }
  UserData data = data_;
  data.simulator = std::move(simulator);
  return {{}, imported_, std::move(data)};
}

std::vector<Algorithm> Subject::algorithms() const {
  return task_.makeModel && !data_.log ? std::vector{Algorithm::Ofvi, Algorithm::Pfqi}
                                       : std::vector{Algorithm::Pfqi};
}

Experiment Subject::preset(Preset which, std::optional<Algorithm> algorithm) const {
  Experiment experiment = task_.preset(which, algorithm.value_or(algorithms().front()));
  experiment.log = imported_.log;
  experiment.simulator = imported_.simulator;
  experiment.trading.prices = imported_.trading.prices;
  // A leaf blurs the state at every iteration, which hides a slow plant's response. So a log gets
  // the smallest leaves, and a batch that is imagined, with ten times the rows, can afford larger.
  if (which == Preset::Quick && isBareLog()) {
    experiment.forest = behaviour()->kind == Behaviour::Kind::Random
                            ? ForestSettings{.minSplit = 4, .minLeaf = 1}
                            : ForestSettings{.trees = 15, .minLeaf = 5};
  }
  if (isBareLog()) {
    experiment.timing.stepSeconds = imported_.timing.stepSeconds;
  }
  return experiment;
}

bool Subject::asksOnImport(const Setting& setting) const {
  return setting.concernsFiles() ||
         (isBareLog() && (setting.key == "gamma" || setting.key == "step-seconds"));
}

bool Subject::uses(const Setting& setting, const Experiment& experiment) const {
  switch (setting.scope) {
    case Setting::Scope::Trading:
      return task_.onPrices != nullptr;
    case Setting::Scope::PriceFiles:
      return data_.prices != nullptr;
    case Setting::Scope::AnyFile:
      return data_.prices || data_.log;
    case Setting::Scope::BareLog:
      return isBareLog() || (isOwnSimulator() && setting.key == "step-seconds");
    case Setting::Scope::LogOrSimulator:
      return data_.log || isOwnSimulator();
    case Setting::Scope::Simulator:
    case Setting::Scope::Program:
      return isOwnSimulator() && suitsItsKind(setting, experiment.simulator);
    case Setting::Scope::Log:
    case Setting::Scope::LogFile:
      return data_.log != nullptr;
    default:
      return setting.isUsualIn(experiment) &&
             std::ranges::count(task_.fixedSettings, setting.key) == 0;
  }
}

std::vector<Objection> Subject::objectionsTo(const Experiment& experiment) const {
  if (auto objections = pfqi::objectionsTo(experiment); !objections.empty()) {
    return objections;
  }
  if (std::ranges::count(algorithms(), experiment.algorithm) == 0) {
    return {{"algorithm", "Must be pfqi here: ofvi needs a task with options, and takes no log."}};
  }
  if (experiment.evaluation.judge == JudgeSetting::Simulator && isBareLog()) {
    return {{"judge", "Cannot be simulator here: this log has no task attached."}};
  }
  const bool oneBatch =
      experiment.algorithm == Algorithm::Pfqi && experiment.collection.study == Study::None;
  if (experiment.evaluation.judge == JudgeSetting::Twin && !oneBatch) {
    return {{"judge",
             "Cannot be twin here: a twin is fitted to the one batch of pfqi, with no study."}};
  }
  if (experiment.twin.learnFrom == LearnFrom::Twin && !oneBatch) {
    return {{"learn-from",
             "Cannot be twin here: a twin is fitted to the one batch of pfqi, with no study."}};
  }
  return experiment.algorithm == Algorithm::Ofvi ? objectionsToPlanning(task_, experiment)
                                                 : std::vector<Objection>();
}

Spaces Subject::spaces(const Experiment& experiment) const {
  const Timing& timing = experiment.timing;
  return {task_.stateNames, task_.actions,
          isBareLog() || isOwnSimulator() ? timing.stepSeconds
                                          : task_.stepSeconds / timing.stepDivisor};
}

Subject loadSubject(std::span<const Task> tasks, Experiment draft, JobControl& control,
                    std::shared_ptr<const OwnSimulator> simulator) {
  UserData data = withPrices(tasks, draft, control);
  if (draft.task == ownTaskName) {
    if (!simulator) {
      throw InputError("The experiment's simulator has not been started.");
    }
    draft.simulator = simulator->source;
    data.simulatorBehaviour = simulator->behaviour;
    data.simulator = std::move(simulator);
    data.shelf = std::make_shared<BatchShelf>();
  }
  if (!draft.log.files.empty()) {
    addLog(data, tasks, draft, readLog(draft.log, control), control);
  }
  return {tasks, draft, std::move(data)};
}

Subject loadSubject(std::span<const Task> tasks, Experiment draft, Log log, JobControl& control) {
  UserData data = withPrices(tasks, draft, control);
  addLog(data, tasks, draft, std::move(log), control);
  return {tasks, draft, std::move(data)};
}

}  // namespace pfqi
