#include <atomic>
#include <csignal>

#include <fmt/core.h>

#include "app/cli/commands.hpp"
#include "app/cli/progress_bar.hpp"
#include "core/base/input_error.hpp"
#include "core/batch/profile.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/log/log.hpp"
#include "core/log/log_task.hpp"
#include "core/prices/prices.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {
namespace {

std::atomic<bool> stopRequested = false;

Experiment requestedExperiment(const RunRequest& request) {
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
  if (request.logFile) {
    experiment.logFile = request.logFile;
  }
  applyFlags(request.settings, experiment);
  if (!experiment.task && experiment.priceFiles.empty() && !experiment.logFile) {
    throw InputError("Name a task with --env, or a log with --data. `pfqi envs` lists the tasks.");
  }
  std::vector<std::string> inputs = experiment.priceFiles;
  inputs.insert(inputs.end(),
                {experiment.logFile.value_or(""), request.experimentFile.value_or("")});
  requireOutput(request.training.resultPath, request.training.ifExists, inputs);
  return experiment.complete(builtInTasks());
}

/// So that no row or day is left out in silence.
void tellWhatWasRead(const Inputs& inputs) {
  if (inputs.log) {
    const Batch& batch = inputs.log->batch;
    fmt::print(stderr, "Read {}\n", countsText(batch, countsOf(batch)));
    for (const std::string& reading : inputs.log->readings) {
      fmt::print(stderr, "{}\n", reading);
    }
  }
  if (inputs.prices) {
    fmt::print(stderr, "Read {}", summaryText(*inputs.prices));
  }
}

/// Shows progress and notes until the training ends, and returns how it did.
TrainingState follow(Training& training) {
  const ProgressBar bar;
  while (true) {
    if (stopRequested) {
      training.stop();
    }
    const TrainingUpdate update = training.takeUpdate(std::chrono::milliseconds(100));
    for (const std::string& note : update.notes) {
      bar.clear();
      fmt::print(stderr, "Note: {}\n", note);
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

TrainingState train(const Experiment& experiment, const TrainingOptions& options) {
  tellWhatWasRead(experiment);
  for (const int signal : {SIGINT, SIGTERM}) {
    std::signal(signal, [](int) { stopRequested = true; });
  }
  Training training(taskOf(builtInTasks(), experiment), experiment, options);
  return follow(training);
}

}  // namespace

void runCommand(const RunRequest& request) {
  const std::filesystem::path& path = request.training.resultPath;
  const TrainingState state = train(requestedExperiment(request), request.training);
  reportCommand(path, ReportFormat::Text);
  if (state == TrainingState::Stopped) {
    std::fflush(stdout);
    throw std::runtime_error(
        fmt::format("Stopped early. Every finished checkpoint is in \"{}\".", path.string()));
  }
}

}  // namespace pfqi::cli
