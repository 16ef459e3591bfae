#include "core/store/format1.hpp"

#include <fmt/format.h>

#include "core/results/summary.hpp"
#include "core/store/tables.hpp"

namespace pfqi {

namespace format1 {
namespace {

Baseline baselineNamed(const std::string& name, std::span<const int> persistences) {
  for (const int k : persistences) {
    if (name == fmt::format("Uniform policy, k = {}", k)) {
      return {.persistence = k};
    }
  }
  return name == "Uniform policy" ? Baseline() : Baseline{Baseline::Kind::Rule, name};
}

}  // namespace

void complete(SQLite::Database& database, Shard shard, Results& results) {
  const Experiment& experiment = results.experiment();
  if (database.tableExists("baselines")) {
    SQLite::Statement row(database, "SELECT name, run, expected_return FROM baselines");
    while (row.executeStep()) {
      const Baseline baseline =
          baselineNamed(row.getColumn(0).getString(), experiment.persistences);
      const int run = integerIn(row.getColumn(1), 0, experiment.runs - 1);
      results.add(BaselineReturn{baseline, run, row.getColumn(2).getDouble()});
    }
  }
  if (const Summary summary = summarize(results);
      results.isLearned(shard) && shard.has(0) && summary.selection) {
    results.setAdvice(adviceOfIndex(results, summary));
  }
}

std::vector<Note> readNotes(SQLite::Database& database, int runs) {
  std::vector<Note> notes;
  SQLite::Statement row(database, "SELECT text FROM notes ORDER BY note");
  while (row.executeStep()) {
    Note& note = notes.emplace_back(Note{row.getColumn(0).getString()});
    for (int run = 0; run < runs && !note.run; ++run) {
      if (note.text.starts_with(fmt::format("Run {}: ", run + 1))) {
        note.run = run;
      }
    }
  }
  return notes;
}

}  // namespace format1

}  // namespace pfqi
