#include <algorithm>
#include <map>

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "core/base/text.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/log/log_task.hpp"
#include "core/store/format.hpp"
#include "core/store/input_codec.hpp"
#include "core/store/result_file.hpp"
#include "core/store/snapshot.hpp"

namespace pfqi {
namespace {

[[noreturn]] void throwDamaged(std::string_view cause) {
  throw InputError(fmt::format("It is damaged: {}.", cause));
}

std::optional<std::string> readProperty(SQLite::Database& database, const char* name) {
  SQLite::Statement row(database, "SELECT value FROM properties WHERE name = ?");
  row.bind(1, name);
  return row.executeStep() ? std::optional(row.getColumn(0).getString()) : std::nullopt;
}

int integerIn(const SQLite::Column& column, std::int64_t min, std::int64_t max) {
  if (!column.isInteger() || column.getInt64() < min || column.getInt64() > max) {
    throwDamaged(fmt::format("a record's {} is not from {} to {}", column.getName(), min, max));
  }
  return column.getInt();
}

struct Place {
  int arm;
  int run;
  int iteration;
};

/// The arm, run and iteration with which a row begins.
Place readPlace(const SQLite::Statement& row, std::span<const Arm> arms, int runs) {
  const int arm = integerIn(row.getColumn(0), 0, std::ssize(arms) - 1);
  return {arm, integerIn(row.getColumn(1), 0, runs - 1),
          integerIn(row.getColumn(2), 0, arms[arm].finalIteration)};
}

/// A later version may add metrics, so an unknown one is skipped.
void readValue(const std::string& key, const SQLite::Column& value, Checkpoint& checkpoint) {
  const auto* info = std::ranges::find(metrics, key, &MetricInfo::key);
  const auto executedAt = key.starts_with(format::returnAtPrefix)
                              ? plainNumber<int>(key.substr(format::returnAtPrefix.size()))
                              : std::nullopt;
  if (value.isNull() || (info == metrics.end() && executedAt.value_or(0) < 1)) {
    return;
  }
  if (!value.isFloat()) {
    throwDamaged(fmt::format("a value of {} is not a number", key));
  }
  if (executedAt) {
    checkpoint.returnsAt[*executedAt] = value.getDouble();
  } else {
    checkpoint.values[info->metric] = value.getDouble();
  }
}

void readCheckpoints(SQLite::Database& database, Results& results) {
  SQLite::Statement row(database, "SELECT arm, run, iteration, metric, value FROM metrics");
  while (row.executeStep()) {
    const auto [arm, run, iteration] = readPlace(row, results.arms(), results.experiment().runs);
    const Results::RunHistory& history = results.history(arm, run);
    Checkpoint checkpoint =
        history.contains(iteration) ? history.at(iteration) : Checkpoint{arm, run, iteration, {}};
    readValue(row.getColumn(3).getString(), row.getColumn(4), checkpoint);
    results.add(checkpoint);
  }
}

void readBaselines(SQLite::Database& database, Results& results) {
  if (!database.tableExists("baselines")) {
    return;
  }
  SQLite::Statement row(database, "SELECT name, run, expected_return FROM baselines");
  while (row.executeStep()) {
    results.add(BaselineReturn{row.getColumn(0).getString(),
                               integerIn(row.getColumn(1), 0, results.experiment().runs - 1),
                               row.getColumn(2).getDouble()});
  }
}

std::vector<std::string> readNotes(SQLite::Database& database) {
  std::vector<std::string> notes;
  // By run, so that neither resuming nor merging changes the order.
  SQLite::Statement row(database,
                        "SELECT text FROM notes ORDER BY iif(text LIKE 'Run %', "
                        "CAST(substr(text, 5) AS INTEGER), 0), note");
  while (row.executeStep()) {
    notes.push_back(row.getColumn(0).getString());
  }
  return notes;
}

/// Joins the parts of a model of `size` bytes.
template <class Element>
std::vector<Element> readParts(SQLite::Database& database, std::int64_t model, std::size_t size) {
  if (size % sizeof(Element) != 0 || size > std::filesystem::file_size(database.getFilename())) {
    throwDamaged("a model has an impossible size");
  }
  std::vector<Element> elements(size / sizeof(Element));
  std::span<std::byte> unfilled = std::as_writable_bytes(std::span(elements));
  SQLite::Statement row(database, "SELECT bytes FROM model_parts WHERE model = ? ORDER BY part");
  row.bind(1, model);
  while (row.executeStep()) {
    const SQLite::Column part = row.getColumn(0);
    const auto* bytes = static_cast<const std::byte*>(part.getBlob());
    const auto count = static_cast<std::size_t>(part.getBytes());
    if (count > unfilled.size()) {
      throwDamaged("a model is longer than it should be");
    }
    std::copy_n(bytes, count, unfilled.begin());
    unfilled = unfilled.subspan(count);
  }
  if (!unfilled.empty()) {
    throwDamaged("part of a model is missing");
  }
  return elements;
}

template <class Element = std::uint8_t>
std::vector<Element> readOnlyModel(SQLite::Database& database, const char* kind) {
  SQLite::Statement row(database, "SELECT model, size FROM models WHERE kind = ?");
  row.bind(1, kind);
  if (!row.executeStep()) {
    throwDamaged(fmt::format("it holds no {}", kind));
  }
  return readParts<Element>(database, row.getColumn(0).getInt64(), row.getColumn(1).getInt64());
}

Experiment readExperimentWithInputs(SQLite::Database& database) {
  Experiment experiment = readExperiment(database);
  if (!experiment.priceFiles.empty()) {
    experiment.prices =
        std::make_shared<const Prices>(decodePrices(readOnlyModel(database, format::pricesKind)));
  }
  if (!experiment.logFile.empty()) {
    experiment.log = std::make_shared<const Log>(
        decodeLog(readOnlyModel(database, format::logKind),
                  readOnlyModel<double>(database, format::logStatesKind),
                  readOnlyModel<StoredTransition>(database, format::logTransitionsKind)));
  }
  return experiment;
}

/// A row of the table of models.
struct ModelEntry {
  Place place;
  std::string kind;
  std::int64_t model;
  std::size_t size;
};

/// By arm and run.
std::map<std::pair<int, int>, ModelEntry> latestModels(SQLite::Database& database,
                                                       const ModelQuery& query) {
  const Experiment experiment = readExperiment(database);
  const std::vector<Arm> arms = armsOf(experiment);
  std::map<std::pair<int, int>, ModelEntry> latest;
  SQLite::Statement row(database,
                        "SELECT arm, run, iteration, kind, model, size FROM models ORDER BY 3");
  while (row.executeStep()) {
    const ModelEntry entry{readPlace(row, arms, experiment.runs), row.getColumn(3).getString(),
                           row.getColumn(4).getInt64(),
                           static_cast<std::size_t>(row.getColumn(5).getInt64())};
    const auto [arm, run, iteration] = entry.place;
    const bool ofAnArm = entry.kind == format::policyKind || entry.kind == format::keptMemoryKind ||
                         entry.kind == format::latestMemoryKind;
    if (ofAnArm && arm == query.arm.value_or(arm) && run == query.run.value_or(run) &&
        iteration <= query.upTo.value_or(iteration)) {
      latest.insert_or_assign({arm, run}, entry);
    }
  }
  return latest;
}

}  // namespace

// The stored experiment is complete, so it owes nothing to presets, which may have changed since.
Experiment readExperiment(SQLite::Database& database) {
  const auto text = readProperty(database, "experiment");
  if (!text) {
    throwDamaged("it holds no experiment");
  }
  try {
    Experiment experiment = parseToml(*text).over({});
    refuse(validate(experiment));
    return experiment;
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("Its experiment is damaged, or from a newer version. {}", error.what()));
  }
}

StoredResult readResult(const std::filesystem::path& path, std::span<const Task> tasks) {
  return naming(path, [&] {
    Snapshot snapshot(path);
    Results results(readExperimentWithInputs(snapshot.database()));
    const Task task = taskOf(tasks, results.experiment());
    refuse(validate(task, results.experiment()));
    if (const auto& log = results.experiment().log;
        log && (log->batch.stateSize != task.stateNames.size() ||
                log->batch.actions.size() != task.actions.size())) {
      throwDamaged("its log does not fit its task");
    }
    readCheckpoints(snapshot.database(), results);
    readBaselines(snapshot.database(), results);
    const Shard shard = Shard::read(readProperty(snapshot.database(), "shard").value_or("0/1"));
    std::vector<std::string> notes = readNotes(snapshot.database());
    return StoredResult{std::move(results), std::move(notes), shard};
  });
}

StoredModels readModels(const std::filesystem::path& path, const ModelQuery& query) {
  return naming(path, [&] {
    Snapshot snapshot(path);
    SQLite::Database& database = snapshot.database();
    StoredModels models;
    for (const auto& [key, entry] : latestModels(database, query)) {
      const auto [arm, run, iteration] = entry.place;
      if (entry.kind != format::policyKind) {
        models.memories.push_back(
            {arm, run, iteration, readParts<double>(database, entry.model, entry.size)});
      } else if (query.policies && run == 0) {
        models.policies.push_back(
            {arm, iteration, readParts<std::uint8_t>(database, entry.model, entry.size)});
      }
    }
    return models;
  });
}

void copyResult(const std::filesystem::path& from, const std::filesystem::path& to) {
  const auto snapshot = naming(from, [&] { return std::make_unique<Snapshot>(from); });
  // Replacing a file by its own copy would take it away from its writer.
  if (std::error_code ignored; std::filesystem::equivalent(from, to, ignored)) {
    return;
  }
  StagedFile file(to);
  try {
    SQLite::Database copy(file.path().string(), SQLite::OPEN_READWRITE);
    if (SQLite::Backup(copy, snapshot->database()).executeStep() != SQLITE_DONE) {
      throw SQLite::Exception("another program has locked the copy");
    }
  } catch (const SQLite::Exception& error) {
    throw InputError(
        fmt::format("Cannot copy \"{}\" to \"{}\": {}.", from.string(), to.string(), error.what()));
  }
  file.publish(IfExists::Replace);
}

}  // namespace pfqi
