// A libFuzzer target for each reader of files; PFQI_READER names one. Any input may be refused with
// an InputError, and whatever is accepted must be fit for use.

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <map>

#include <fmt/format.h>
#include <unistd.h>
#include <zip.h>

#include "core/base/text.hpp"
#include "core/batch/diagnose.hpp"
#include "core/batch/profile.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/formula/formula.hpp"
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
#include "core/table/read_table.hpp"
#include "envs/tasks.hpp"

namespace pfqi {
namespace {

using Bytes = std::span<const std::uint8_t>;

std::string_view textOf(Bytes bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string fileOf(Bytes bytes, std::string_view suffix) {
  std::string path =
      std::filesystem::temp_directory_path() / fmt::format("pfqi-fuzz-{}{}", getpid(), suffix);
  std::ofstream(path, std::ios::binary)
      .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  return path;
}

void tryLog(Bytes bytes) {
  const LogSource source{.files = {fileOf(bytes, ".csv")},
                         .actionBins = bytes.size() % 4 == 0 ? "3" : "none"};
  JobControl control;
  kindOf(source.files.front());
  Log log = readLog(source, control);
  summaryText(log);
  dropRareActions(log);
  surveyBehaviour(log.batch, control);
  diagnose(log.batch, Layout::PerAction);
  histogramsOf(log.batch, log.stateNames, control);
  readStates(source.files.front(), log.stateNames);
}

/// Its start tells the format.
void tryTableAt(const std::string& path) {
  JobControl control;
  const Table table = readTable({.files = {path, path}}, control);
  for (const Column& column : table.columns) {
    const auto isSound = [&](double value) {
      return std::isnan(value) ||
             (column.kind == Column::Kind::Words ? value < static_cast<double>(column.words.size())
                                                 : std::isfinite(value));
    };
    if (column.values.size() != table.rows() || !std::ranges::all_of(column.values, isSound)) {
      std::abort();
    }
  }
}

void tryTable(Bytes bytes) {
  tryTableAt(fileOf(bytes, ".dat"));
}

/// A checksum stops nearly every change to an archive, so the input is its entries, unpacked: a
/// name, a line break and the contents, with a form feed before the next.
void tryArchive(Bytes bytes) {
  const std::string path = fileOf({}, ".zip");
  zip_t* archive = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const std::string_view entry : words(textOf(bytes), "\f")) {
    const std::string name(entry.substr(0, entry.find('\n')));
    const std::string_view contents = entry.substr(std::min(name.size() + 1, entry.size()));
    zip_source_t* source = zip_source_buffer(archive, contents.data(), contents.size(), 0);
    if (zip_file_add(archive, name.c_str(), source, 0) < 0) {
      zip_source_free(source);
    }
  }
  zip_close(archive);
  tryTableAt(path);
}

void tryFormula(Bytes bytes) {
  const auto use = [](const Formula& formula) {
    if (std::isinf(formula(std::vector<double>(formula.terms().size(), 2)))) {
      std::abort();
    }
    (void)formula.columnsAmong(std::vector<std::string>{"level", "TT101.PV", "pump"});
  };
  if (bytes.size() % 2 == 0) {
    use(Formula(textOf(bytes)));
  }
  for (const Derivation& derivation : readDerivations(textOf(bytes))) {
    use(derivation.formula);
  }
}

void tryPrices(Bytes bytes) {
  JobControl control;
  summaryText(readPrices({.files = {fileOf(bytes, ".csv")}}, control));
}

void tryExperiment(Bytes bytes) {
  PartialExperiment partial = readExperimentFile(fileOf(bytes, ".toml"));
  partial.logFiles.clear();  // Made-up paths are not to be opened.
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
  static const auto reader =
      std::map<std::string_view, void (*)(Bytes)>{
          {"log", tryLog},         {"table", tryTable},   {"archive", tryArchive},
          {"formula", tryFormula}, {"prices", tryPrices}, {"experiment", tryExperiment},
          {"result", tryResult},   {"policy", tryPolicy}}
          .at(std::getenv("PFQI_READER"));
  try {
    reader({data, size});
  } catch (const InputError&) {
    // As it should be.
  }
  return 0;
}
