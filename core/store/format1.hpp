#pragma once

#include <SQLiteCpp/Database.h>

#include "core/results/results.hpp"

namespace pfqi {

// Format 1 stored no advice, and told a baseline's kind and a note's run only in their text.
namespace format1 {

/// Adds the baselines and, if learning has ended, B_k's advice, which is what its version gave.
void complete(SQLite::Database& database, Shard shard, Results& results);

std::vector<Note> readNotes(SQLite::Database& database, int runs);

}  // namespace format1

}  // namespace pfqi
