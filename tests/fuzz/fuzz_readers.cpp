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
#include "core/log/read_log.hpp"
#include "core/log/read_states.hpp"
#include "core/prices/read_prices.hpp"
#include "core/problem/file_kind.hpp"
#include "core/results/advice_text.hpp"
#include "core/results/figure.hpp"
#include "core/results/result_table.hpp"
#include "core/results/twin_report.hpp"
#include "core/run/learner_factory.hpp"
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
  const LogSource source{.file = fileOf(bytes, ".csv"),
                         .actionBins = bytes.size() % 4 == 0 ? "3" : "none"};
  ReadControl control;
  kindOf(source.file);
  previewLog(source);
  Log log = readLog(source, control);
  summaryText(log);
  dropRareActions(log);
  surveyBehaviour(log.batch, control);
  diagnose(log.batch, Layout::PerAction);
  histogramsOf(log.batch, log.stateNames, control);
  readStates(source.file, log.stateNames);
}

void tryPrices(Bytes bytes) {
  ReadControl control;
  summaryText(readPrices({.files = {fileOf(bytes, ".csv")}}, control));
}

void tryExperiment(Bytes bytes) {
  PartialExperiment partial = readExperimentFile(fileOf(bytes, ".toml"));
  partial.logFile.reset();  // Made-up paths are not to be opened.
  partial.priceFiles.clear();
  const Experiment experiment = resolve(builtInTasks(), partial).experiment;
  if (parseToml(toToml(experiment)).over({}) != experiment) {
    std::abort();
  }
}

void usePolicy(Bytes bytes, const Problem& problem, int arm) {
  (void)decodePolicy(bytes, problem, problem.arms[arm])
      ->values(std::vector<double>(problem.spaces.stateNames.size()));
}

void tryResult(Bytes bytes) {
  const std::string path = fileOf(bytes, ".pfqi");
  const StoredResult stored = readResult(path, builtInTasks());
  const Summary summary = summarize(stored.results);
  resultTable(stored.problem, summary);
  pairTable(stored.results, summary);
  studyFigures(stored.results, summary, {});
  rateFigure(stored.problem, summary);
  if (summary.advice) {
    adviceText(stored.problem, stored.results, summary);
  }
  twinLines(stored.problem, summary);
  judgeLosses(stored.problem, stored.results, summary);
  readScores(path);
  for (const StoredPolicy& policy : readLearning(path).policies) {
    usePolicy(policy.bytes, stored.problem, policy.arm);
  }
}

/// Few changes to a whole file reach its policies, so these are tried as changes to stored ones:
/// each three bytes of the input are a place and its new value.
void tryPolicy(Bytes bytes) {
  static const auto stored = [] {
    std::vector<std::pair<Problem, StoredPolicy>> all;
    for (const auto& file : std::filesystem::directory_iterator(std::getenv("PFQI_STORED"))) {
      if (file.path().extension() == ".pfqi") {
        for (const StoredPolicy& policy : readLearning(file, {.arm = 0}).policies) {
          all.emplace_back(readResult(file, builtInTasks()).problem, policy);
        }
      }
    }
    return all;
  }();
  const auto& [problem, policy] = stored[bytes.size() % stored.size()];
  std::vector<std::uint8_t> changed = policy.bytes;
  for (std::size_t at = 0; at + 2 < bytes.size(); at += 3) {
    changed[(bytes[at] << 8 | bytes[at + 1]) % changed.size()] = bytes[at + 2];
  }
  usePolicy(changed, problem, 0);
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
