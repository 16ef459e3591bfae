#include "core/store/merge.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/staged_file.hpp"
#include "core/base/text.hpp"
#include "core/problem/experiment_text.hpp"
#include "core/results/summary.hpp"
#include "core/store/input_codec.hpp"

namespace pfqi {
namespace {

/// By what was read, since each machine may keep its files elsewhere.
bool haveSameData(const UserData& first, const UserData& second) {
  if (first.log && second.log) {
    const auto one = encodeTransitions(first.log->batch);
    const auto other = encodeTransitions(second.log->batch);
    return first.log->batch.stateValues == second.log->batch.stateValues &&
           std::ranges::equal(std::as_bytes(std::span(one)), std::as_bytes(std::span(other)));
  }
  if (first.prices && second.prices) {
    return std::ranges::equal(first.prices->days, second.prices->days, {}, &TradingDay::closes,
                              &TradingDay::closes);
  }
  return !first.log && !second.log && !first.prices && !second.prices;
}

void requireSameExperiment(const StoredResult& first, const std::string& firstPath,
                           const StoredResult& other, const std::string& otherPath) {
  const Experiment& expected = first.results.experiment();
  Experiment found = other.results.experiment();
  const UserData& data = first.problem.subject.data();
  const bool sameData = haveSameData(data, other.problem.subject.data()) &&
                        data.simulatorBehaviour == other.problem.subject.data().simulatorBehaviour;
  found.simulator = expected.simulator;
  found.log.files = expected.log.files;
  found.trading.prices.files = expected.trading.prices.files;
  std::vector<std::string> causes = differences(found, expected);
  if (causes.empty() && !sameData) {
    causes.emplace_back("other data");
  }
  if (!causes.empty()) {
    throw InputError(fmt::format(R"("{}" is of another experiment than "{}": it has {}.)",
                                 otherPath, firstPath, listed(causes, 4)));
  }
  if (other.shard.count != first.shard.count) {
    throw InputError(fmt::format(R"("{}" is shard {}, and "{}" is shard {}.)", firstPath,
                                 first.shard.text(), otherPath, other.shard.text()));
  }
}

Records recordsOf(const StoredResult& stored, const std::string& path) {
  Records records = readLearning(path, {.policies = false});
  records.checkpoints = stored.results.checkpoints();
  records.baselines = stored.results.baselineReturns();
  records.notes = stored.notes;
  if (const auto& shelf = stored.problem.subject.data().shelf) {
    records.batches = shelf->stored();
  }
  return records;
}

std::optional<Advice> adviceOnAll(const Experiment& experiment, const Records& records) {
  Results results(experiment);
  for (const Checkpoint& checkpoint : records.checkpoints) {
    results.add(checkpoint);
  }
  for (const BaselineReturn& baseline : records.baselines) {
    results.add(baseline);
  }
  return summarize(results).advice;
}

void requireEveryShard(const std::map<int, std::string>& pathOfShard, int count) {
  std::vector<std::string> missing;
  for (int index = 0; index < count; ++index) {
    if (!pathOfShard.contains(index)) {
      missing.push_back(Shard{index, count}.text());
    }
  }
  if (!missing.empty()) {
    throw InputError(fmt::format(
        "{} missing: {}.", missing.size() == 1 ? "A shard is" : "Shards are", listed(missing, 50)));
  }
}

}  // namespace

void mergeShards(std::span<const std::string> paths, std::span<const Task> tasks,
                 const std::filesystem::path& out, IfExists ifExists) {
  const StoredResult first = readResult(paths.front(), tasks);
  std::map<int, std::string> pathOfShard;
  Records records;
  for (const std::string& path : paths) {
    const StoredResult stored = readResult(path, tasks);
    requireSameExperiment(first, paths.front(), stored, path);
    if (const auto [entry, isNew] = pathOfShard.emplace(stored.shard.index, path); !isNew) {
      throw InputError(fmt::format(R"("{}" and "{}" are both shard {}.)", entry->second, path,
                                   stored.shard.text()));
    }
    if (!stored.isFinished()) {
      throw InputError(fmt::format("Shard {} has not finished. Resume \"{}\" first.",
                                   stored.shard.text(), path));
    }
    requireNoneOf(out, stored.problem.experiment.files());
    records.append(recordsOf(stored, path));
  }
  requireEveryShard(pathOfShard, first.shard.count);

  // A judge has seen all that it needs in the first shard, but B_k rests on every run.
  if (!first.problem.judge && !first.problem.awaitsJudge()) {
    records.advice = adviceOnAll(first.problem.experiment, records);
  }

  // The first shard has the first run, and so the policies.
  StagedFile file(out);
  copyResult(pathOfShard.at(0), file.path());
  {
    ResultWriter writer(file.path());
    writer.append(records);
    writer.markWhole();
  }
  file.publish(ifExists);
}

}  // namespace pfqi
