#include "core/store/tables.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/store/advice_codec.hpp"
#include "core/store/format.hpp"
#include "core/store/format1.hpp"

namespace pfqi {
namespace {

constexpr int largest = std::numeric_limits<int>::max();

/// A later version may add metrics, so an unknown one is skipped.
void readValue(const std::string& key, const SQLite::Column& value, Checkpoint& checkpoint) {
  const auto* info = std::ranges::find(metrics, key, &MetricInfo::key);
  const auto runAt = key.starts_with(format::returnAtPrefix)
                         ? plainNumber<int>(key.substr(format::returnAtPrefix.size()))
                         : std::nullopt;
  if (value.isNull() || (info == metrics.end() && runAt.value_or(0) < 1)) {
    return;
  }
  if (!value.isFloat()) {
    throwDamaged(fmt::format("a value of {} is not a number", key));
  }
  if (runAt) {
    checkpoint.returnsAt[*runAt] = value.getDouble();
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
  SQLite::Statement row(database,
                        "SELECT kind, rule, persistence, run, expected_return FROM baselines");
  while (row.executeStep()) {
    BaselineReturn own;
    own.baseline.kind =
        enumeratorNamed<Baseline::Kind>(Baseline::kindNames, row.getColumn(0).getString());
    own.baseline.rule = row.getColumn(1).getString();
    own.baseline.persistence = integerIn(row.getColumn(2), 1, largest);
    own.run = integerIn(row.getColumn(3), 0, results.experiment().runs - 1);
    own.value = row.getColumn(4).getDouble();
    results.add(own);
  }
}

}  // namespace

void throwDamaged(std::string_view cause) {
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

Place readPlace(const SQLite::Statement& row, std::span<const Arm> arms, int runs) {
  const int arm = integerIn(row.getColumn(0), 0, std::ssize(arms) - 1);
  return {arm, integerIn(row.getColumn(1), 0, runs - 1),
          integerIn(row.getColumn(2), 0, arms[arm].finalIteration)};
}

int formatOf(SQLite::Database& database) {
  return database.execAndGet("PRAGMA user_version").getInt();
}

// It owes nothing to presets or defaults, which may have changed since it was stored.
Experiment readExperiment(SQLite::Database& database) {
  const auto text = readProperty(database, "experiment");
  if (!text) {
    throwDamaged("it holds no experiment");
  }
  try {
    static const Experiment unsaid = parseToml(format::unsaidSettings).over({});
    Experiment experiment = parseToml(*text).over(unsaid);
    refuse(objectionsTo(experiment));
    return experiment;
  } catch (const InputError& error) {
    throw InputError(
        fmt::format("Its experiment is damaged, or from a newer version. {}", error.what()));
  }
}

Shard readShard(SQLite::Database& database) {
  return Shard::read(readProperty(database, "shard").value_or("0/1"));
}

Results readResults(SQLite::Database& database) {
  Results results(readExperiment(database));
  readCheckpoints(database, results);
  if (formatOf(database) < 2) {
    format1::complete(database, readShard(database), results);
    return results;
  }
  readBaselines(database, results);
  if (const auto advice = readProperty(database, "advice")) {
    results.setAdvice(decodeAdvice(*advice, static_cast<int>(results.arms().size())));
  }
  return results;
}

std::vector<Note> readNotes(SQLite::Database& database, int runs) {
  std::vector<Note> notes;
  if (formatOf(database) < 2) {
    notes = format1::readNotes(database, runs);
  } else {
    SQLite::Statement row(database, "SELECT text, run FROM notes ORDER BY note");
    while (row.executeStep()) {
      Note& note = notes.emplace_back(Note{row.getColumn(0).getString()});
      if (!row.getColumn(1).isNull()) {
        note.run = integerIn(row.getColumn(1), 0, runs - 1);
      }
    }
  }
  // So that neither resuming nor merging changes the order.
  std::ranges::stable_sort(notes, {}, &Note::run);
  return notes;
}

std::string kindOf(const BatchPlan& plan) {
  return fmt::format("{}{}-{}-{}", format::batchPrefix, plan.episodes, plan.persistence, plan.span);
}

Fingerprints readFingerprints(SQLite::Database& database) {
  Fingerprints fingerprints;
  if (formatOf(database) >= 2) {
    SQLite::Statement row(database,
                          "SELECT run, episodes, persistence, span, fingerprint FROM batches");
    while (row.executeStep()) {
      const auto count = [&](int column) { return integerIn(row.getColumn(column), 1, 1'000'000); };
      fingerprints[{integerIn(row.getColumn(0), 0, largest), count(1), count(2), count(3)}] =
          static_cast<Fingerprint>(row.getColumn(4).getInt64());
    }
  }
  return fingerprints;
}

Scores readScores(SQLite::Database& database) {
  Scores scores;
  if (formatOf(database) >= 2) {
    SQLite::Statement row(
        database, "SELECT judge, fresh, arm, run_at, episode, value FROM scores ORDER BY episode");
    while (row.executeStep()) {
      std::vector<double>& returns =
          scores[{enumeratorNamed<JudgeKind>(judgeNames, row.getColumn(0).getString()),
                  row.getColumn(1).getInt() != 0 ? Purpose::Confirmation : Purpose::Race,
                  {row.getColumn(2).getInt(), row.getColumn(3).getInt()}}];
      integerIn(row.getColumn(4), std::ssize(returns), std::ssize(returns));
      returns.push_back(row.getColumn(5).getDouble());
    }
  }
  return scores;
}

}  // namespace pfqi
