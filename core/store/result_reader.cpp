#include <algorithm>

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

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

/// Calls `read`, and turns each way in which a file can fail into an InputError that names it.
template <class Read>
auto naming(const std::filesystem::path& path, Read read) {
  std::string cause;
  try {
    return read();
  } catch (const InputError& error) {
    cause = error.what();
  } catch (const std::filesystem::filesystem_error& error) {
    cause = error.code().message() + '.';
  } catch (const SQLite::Exception& error) {
    cause = error.getErrorCode() == SQLITE_BUSY ? "Another program has locked it."
                                                : fmt::format("It is damaged: {}.", error.what());
  }
  throw InputError(fmt::format("Cannot read \"{}\". {}", path.string(), cause));
}

/// The stored experiment is complete, so it owes nothing to presets, which may have changed since.
Experiment readExperiment(SQLite::Database& database) {
  SQLite::Statement row(database, "SELECT value FROM properties WHERE name = 'experiment'");
  if (!row.executeStep()) {
    throwDamaged("it holds no experiment");
  }
  try {
    Experiment experiment = parseToml(row.getColumn(0).getString()).over({});
    requireValid(experiment);
    return experiment;
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("Its experiment is damaged, or from a newer version. {}", error.what()));
  }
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
Place readPlace(const SQLite::Statement& row, const Experiment& experiment) {
  const int arm = integerIn(row.getColumn(0), 0, std::ssize(experiment.persistences) - 1);
  return {arm, integerIn(row.getColumn(1), 0, experiment.runs - 1),
          integerIn(row.getColumn(2), 0, experiment.finalIteration(experiment.persistences[arm]))};
}

void readCheckpoints(SQLite::Database& database, Results& results) {
  SQLite::Statement row(database, "SELECT arm, run, iteration, metric, value FROM metrics");
  while (row.executeStep()) {
    const auto [arm, run, iteration] = readPlace(row, results.experiment());
    const std::string key = row.getColumn(3).getString();
    const auto* info = std::ranges::find(metrics, key, &MetricInfo::key);
    if (info == metrics.end()) {
      continue;  // A later version may add metrics.
    }
    const Results::RunHistory& history = results.history(arm, run);
    Checkpoint checkpoint =
        history.contains(iteration) ? history.at(iteration) : Checkpoint{arm, run, iteration, {}};
    const SQLite::Column value = row.getColumn(4);
    if (value.isFloat()) {
      checkpoint.values[info->metric] = value.getDouble();
    } else if (!value.isNull()) {
      throwDamaged(fmt::format("a value of {} is not a number", key));
    }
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
  SQLite::Statement row(database, "SELECT text FROM notes ORDER BY note");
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

}  // namespace

StoredResult readResult(const std::filesystem::path& path, std::span<const Task> tasks) {
  return naming(path, [&] {
    Snapshot snapshot(path);
    Results results(readExperimentWithInputs(snapshot.database()));
    const Task task = taskOf(tasks, results.experiment());
    if (const auto& log = results.experiment().log;
        log && (log->batch.stateSize != task.stateNames.size() ||
                log->batch.actions.size() != task.actions.size())) {
      throwDamaged("its log does not fit its task");
    }
    readCheckpoints(snapshot.database(), results);
    readBaselines(snapshot.database(), results);
    return StoredResult{std::move(results), readNotes(snapshot.database())};
  });
}

StoredModels readModels(const std::filesystem::path& path, std::optional<int> onlyArm) {
  return naming(path, [&] {
    Snapshot snapshot(path);
    SQLite::Database& database = snapshot.database();
    const Experiment experiment = readExperiment(database);
    StoredModels models;
    SQLite::Statement row(
        database, "SELECT arm, run, iteration, kind, model, size FROM models ORDER BY 1, 2, 3");
    while (row.executeStep()) {
      const auto [arm, run, iteration] = readPlace(row, experiment);
      if (arm != onlyArm.value_or(arm)) {
        continue;
      }
      const std::string kind = row.getColumn(3).getString();
      const std::int64_t model = row.getColumn(4).getInt64();
      const auto size = static_cast<std::size_t>(row.getColumn(5).getInt64());
      if (kind == format::policyKind && run == 0) {
        models.policies.push_back({arm, iteration, readParts<std::uint8_t>(database, model, size)});
      } else if (kind == format::targetsKind) {
        models.targets.push_back({arm, run, iteration, readParts<double>(database, model, size)});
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
