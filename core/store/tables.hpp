#pragma once

#include <SQLiteCpp/SQLiteCpp.h>

#include "core/results/results.hpp"
#include "core/store/records.hpp"

namespace pfqi {

// Reads the tables of an open result, in any format. Private to the store. Damage is an InputError.

[[noreturn]] void throwDamaged(std::string_view cause);

int formatOf(SQLite::Database& database);

int integerIn(const SQLite::Column& column, std::int64_t min, std::int64_t max);

struct Place {
  int arm;
  int run;
  int iteration;
};

/// The arm, run and iteration with which a row begins.
Place readPlace(const SQLite::Statement& row, std::span<const Arm> arms, int runs);

std::optional<std::string> readProperty(SQLite::Database& database, const char* name);

Experiment readExperiment(SQLite::Database& database);

Shard readShard(SQLite::Database& database);

/// With the baselines and the advice.
Results readResults(SQLite::Database& database);

std::vector<Note> readNotes(SQLite::Database& database, int runs);

/// The kind of model that holds this batch, for its run.
std::string kindOf(const BatchPlan& plan);

Fingerprints readFingerprints(SQLite::Database& database);

Scores readScores(SQLite::Database& database);

}  // namespace pfqi
