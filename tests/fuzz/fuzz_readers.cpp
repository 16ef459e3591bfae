// A libFuzzer target for each reader of files; PFQI_READER names one. Any input may be refused with
// an InputError, and whatever is accepted must be fit for use.

#include <cstdlib>
#include <fstream>
#include <map>

#include <fmt/format.h>
#include <unistd.h>

#include "core/batch/diagnose.hpp"
#include "core/batch/profile.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/experiment/file_kind.hpp"
#include "core/log/log_task.hpp"
#include "core/log/read_log.hpp"
#include "core/log/read_states.hpp"
#include "core/prices/read_prices.hpp"
#include "core/results/figure.hpp"
#include "core/results/result_table.hpp"
#include "core/run/lesson.hpp"
#include "core/store/result_file.hpp"
#include "envs/tasks.hpp"

namespace pfqi {
namespace {

using Bytes = std::span<const std::uint8_t>;

std::string fileOf(Bytes bytes, std::string_view suffix) {
  std::string path =
      std::filesystem::temp_directory_path() / fmt::format("pfqi-fuzz-{}{}", getpid(), suffix);
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  return path;
}

void tryLog(Bytes bytes) {
  const Inputs inputs{.logFile = fileOf(bytes, ".csv"),
                      .actionBins = bytes.size() % 4 == 0 ? "3" : "none"};
  ReadControl control;
  kindOf(inputs.logFile);
  previewLog(inputs);
  const Log log = readLog(inputs, nullptr, control);
  summaryText(log);
  diagnose(log.batch, Layout::PerAction);
  histogramsOf(log.batch, log.stateNames, control);
  readStates(inputs.logFile, log.stateNames);
}

void tryPrices(Bytes bytes) {
  ReadControl control;
  summaryText(readPrices({.priceFiles = {fileOf(bytes, ".csv")}}, control));
}

void tryExperiment(Bytes bytes) {
  PartialExperiment partial = readExperimentFile(fileOf(bytes, ".toml"));
  partial.logFile.reset();  // Made-up paths are not to be opened.
  partial.priceFiles.clear();
  const Experiment experiment = partial.complete(builtInTasks());
  armsOf(experiment);
  if (parseToml(toToml(experiment)).over({}) != experiment) {
    std::abort();
  }
}

void usePolicy(Bytes bytes, const Task& task, const Experiment& experiment, const Arm& arm) {
  (void)decodePolicy(bytes, task, experiment, arm)
      ->values(std::vector<double>(task.stateNames.size()));
}

void tryResult(Bytes bytes) {
  const std::string path = fileOf(bytes, ".pfqi");
  const Results results = readResult(path, builtInTasks()).results;
  const Task task = taskOf(builtInTasks(), results.experiment());
  const Summary summary = summarize(results);
  resultTable(results, summary, task);
  pairTable(results, summary);
  studyFigures(results, summary, {});
  if (summary.recommendation) {
    verdictText(summary, results, task);
  }
  for (const StoredPolicy& policy : readModels(path).policies) {
    usePolicy(policy.bytes, task, results.experiment(), results.arms()[policy.arm]);
  }
}

/// Few changes to a whole file reach its policies, so these are tried as changes to stored ones:
/// each three bytes of the input are a place and its new value.
void tryPolicy(Bytes bytes) {
  static const auto stored = [] {
    std::vector<std::pair<Results, StoredPolicy>> all;
    for (const auto& file : std::filesystem::directory_iterator(std::getenv("PFQI_STORED"))) {
      if (file.path().extension() == ".pfqi") {
        for (const StoredPolicy& policy : readModels(file, {.arm = 0}).policies) {
          all.emplace_back(readResult(file, builtInTasks()).results, policy);
        }
      }
    }
    return all;
  }();
  const auto& [results, policy] = stored[bytes.size() % stored.size()];
  std::vector<std::uint8_t> changed = policy.bytes;
  for (std::size_t at = 0; at + 2 < bytes.size(); at += 3) {
    changed[(bytes[at] << 8 | bytes[at + 1]) % changed.size()] = bytes[at + 2];
  }
  usePolicy(changed, taskOf(builtInTasks(), results.experiment()), results.experiment(),
            results.arms()[0]);
}

}  // namespace
}  // namespace pfqi

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace pfqi;
  static const auto reader = std::map<std::string_view, void (*)(Bytes)>{
      {"log", tryLog},
      {"prices", tryPrices},
      {"experiment", tryExperiment},
      {"result", tryResult},
      {"policy", tryPolicy}}.at(std::getenv("PFQI_READER"));
  try {
    reader({data, size});
  } catch (const InputError&) {
    // As it should be.
  }
  return 0;
}
