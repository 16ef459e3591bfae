#include <atomic>
#include <csignal>

#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/own_simulator.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/cli/reading.hpp"
#include "core/base/input_error.hpp"
#include "core/base/parallel.hpp"
#include "core/base/standard_streams.hpp"
#include "core/batch/profile.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/log/log.hpp"
#include "core/prices/prices.hpp"
#include "core/store/merge.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {
namespace {

std::atomic<bool> stopRequested = false;

Problem requestedProblem(const RunRequest& request) {
  PartialExperiment experiment;
  if (request.experimentFile) {
    try {
      experiment = readExperimentFile(*request.experimentFile);
    } catch (const InputError& error) {
      const bool meant = request.experimentFile->ends_with(".toml");
      throw InputError(fmt::format(
          "{}{}", error.what(), meant ? "" : " A task goes after --env, and a log after --data."));
    }
  }
  if (request.task) {
    experiment.task = request.task;
  }
  if (request.preset) {
    experiment.preset = findPreset(*request.preset);
  }
  if (!request.priceFiles.empty()) {
    experiment.priceFiles = request.priceFiles;
  }
  if (!request.logFiles.empty()) {
    experiment.logFiles = request.logFiles;
  }
  applyFlags(request.settings, experiment);
  std::vector<std::string> inputs = experiment.over({}).files();
  const bool namesSimulator = experiment.over({}).simulator.isNamed();
  if (!experiment.task && inputs.empty() && !namesSimulator) {
    throw InputError(
        "Name a task with --env, a log with --data, or your simulator with --gym, --fmu or "
        "--simulator. `pfqi envs` lists the tasks.");
  }
  // A study's file names a task only as the usual one.
  if (namesSimulator && !request.task) {
    experiment.task = ownTaskName;
  }
  inputs.push_back(request.experimentFile.value_or(""));
  requireOutput(request.training.resultPath, request.training.ifExists, inputs);
  const Experiment draft = draftOf(experiment);
  const auto simulator =
      draft.task == ownTaskName
          ? startWithConsent(draft, request.settings, request.trusted, inputs.back())
          : nullptr;
  std::optional<Problem> problem;
  followReading(draft.log, [&](JobControl& control) {
    problem.emplace(resolve(builtInTasks(), experiment, control, simulator));
  });
  return std::move(problem).value();
}

/// So that no row or day is left out in silence.
void tellWhatWasRead(const UserData& data) {
  if (data.simulator) {
    tell(data.simulator->summaryText());
  }
  if (data.log) {
    const Batch& batch = data.log->batch;
    tell(fmt::format("Read {}\n", countsText(batch, countsOf(batch))));
    for (const std::string& reading : data.log->readings) {
      tell(fmt::format("{}\n", reading));
    }
  }
  if (data.prices) {
    tell(fmt::format("Read {}", summaryText(*data.prices)));
  }
}

/// Shows progress until the training ends, and returns how it did. Notes are told as they come.
TrainingState follow(Training& training, std::vector<std::string>& told) {
  const ProgressBar bar;
  while (true) {
    if (stopRequested) {
      training.stop();
    }
    const TrainingUpdate update = training.takeUpdate(std::chrono::milliseconds(100));
    for (const Note& note : update.notes) {
      bar.clear();
      tell(fmt::format("Note: {}\n", told.emplace_back(note.text)));
    }
    if (update.error) {
      std::rethrow_exception(update.error);
    }
    if (update.ended()) {
      return update.state;
    }
    bar.show(update.progress);
  }
}

void trainAndReport(const Problem& problem, TrainingOptions options,
                    std::vector<std::string> told = {}) {
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int) { stopRequested = true; });
  }
  std::signal(SIGPIPE, SIG_IGN);  // Losing the reader of a note must not end the training.
  options.keepsPolicies = false;
  Training training(problem, options);
  const TrainingState state = follow(training, told);
  // A report that goes elsewhere than the notes went must be whole.
  reportCommand(options.resultPath, ReportFormat::Text,
                standardStreamsAreOne() ? told : std::vector<std::string>());
  if (state == TrainingState::Stopped) {
    std::fflush(stdout);
    throw std::runtime_error(
        fmt::format("Stopped early. Every finished checkpoint is in \"{}\", and `pfqi resume` goes "
                    "on from there.",
                    options.resultPath.string()));
  }
}

}  // namespace

void runCommand(const RunRequest& request) {
  TrainingOptions options = request.training;
  options.shard = Shard::read(request.shard);
  std::optional<Problem> requested;
  withThreads(options.threads, [&] { requested = requestedProblem(request); });
  const Problem& problem = requested.value();
  const Experiment& experiment = problem.experiment;
  if (options.shard.count > experiment.runs) {
    throw InputError(fmt::format("--shard: There are more shards than runs, of which there are {}.",
                                 experiment.runs));
  }
  tellWhatWasRead(problem.subject.data());
  const std::shared_ptr<const Log>& log = problem.subject.data().log;
  trainAndReport(problem, options, log ? log->readings : std::vector<std::string>());
}

void resumeCommand(const ResumeRequest& request) {
  const Problem earlier = withSimulatorIfAsked(readResult(request.result, builtInTasks()).problem,
                                               request.simulator, request.result);
  const Experiment& stored = earlier.experiment;
  PartialExperiment additions;
  applyFlags(request.settings, additions);
  Experiment experiment = additions.over(stored);
  if (experiment.runs < stored.runs) {
    throw InputError(fmt::format("--runs: The result has {} already.", stored.runs));
  }
  findSetting("k").assign(experiment, fmt::format("{},{}", fmt::join(stored.persistences, ","),
                                                  fmt::join(experiment.persistences, ",")));
  trainAndReport(resolve(earlier.subject, experiment, earlier.twins),
                 {.resultPath = request.result, .threads = request.threads, .resumes = true});
}

void mergeCommand(const MergeRequest& request) {
  requireOutput(request.out, request.ifExists, request.shards);
  mergeShards(request.shards, builtInTasks(), request.out, request.ifExists);
  reportCommand(request.out, ReportFormat::Text);
}

}  // namespace pfqi::cli
