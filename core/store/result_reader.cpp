#include <algorithm>
#include <map>

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include "core/store/format.hpp"
#include "core/store/input_codec.hpp"
#include "core/store/result_file.hpp"
#include "core/store/snapshot.hpp"
#include "core/store/tables.hpp"

namespace pfqi {
namespace {

/// Joins the parts of a blob of `size` bytes.
template <class Element>
std::vector<Element> readParts(SQLite::Database& database, std::int64_t blob, std::size_t size) {
  if (size % sizeof(Element) != 0 || size > std::filesystem::file_size(database.getFilename())) {
    throwDamaged("a blob has an impossible size");
  }
  std::vector<Element> elements(size / sizeof(Element));
  std::span<std::byte> unfilled = std::as_writable_bytes(std::span(elements));
  SQLite::Statement row(database, "SELECT bytes FROM model_parts WHERE model = ? ORDER BY part");
  row.bind(1, blob);
  while (row.executeStep()) {
    const SQLite::Column part = row.getColumn(0);
    const auto* bytes = static_cast<const std::byte*>(part.getBlob());
    const auto count = static_cast<std::size_t>(part.getBytes());
    if (count > unfilled.size()) {
      throwDamaged("a blob is longer than it should be");
    }
    std::copy_n(bytes, count, unfilled.begin());
    unfilled = unfilled.subspan(count);
  }
  if (!unfilled.empty()) {
    throwDamaged("part of a blob is missing");
  }
  return elements;
}

bool hasBlob(SQLite::Database& database, const char* kind, int run = 0) {
  SQLite::Statement row(database, "SELECT model FROM models WHERE kind = ? AND run = ?");
  SQLite::bind(row, kind, run);
  return row.executeStep();
}

template <class Element = std::uint8_t>
std::vector<Element> readBlob(SQLite::Database& database, const char* kind, int run = 0) {
  SQLite::Statement row(database, "SELECT model, size FROM models WHERE kind = ? AND run = ?");
  SQLite::bind(row, kind, run);
  if (!row.executeStep()) {
    throwDamaged(fmt::format("it holds no {}", kind));
  }
  return readParts<Element>(database, row.getColumn(0).getInt64(), row.getColumn(1).getInt64());
}

void readOfOwnSimulator(SQLite::Database& database, const Experiment& experiment,
                        const Spaces& spaces, UserData& data) {
  BatchShelf::Batches batches;
  for (const auto& [plan, fingerprint] : readFingerprints(database)) {
    if (const std::string kind = kindOf(plan); hasBlob(database, kind.c_str(), plan.run)) {
      batches[plan] = std::make_shared<const Batch>(
          decodeBatch(readBlob(database, kind.c_str(), plan.run), spaces));
    }
  }
  data.shelf = std::make_shared<BatchShelf>(experiment, std::move(batches));
  if (hasBlob(database, format::behaviourKind)) {
    for (const Fingerprint behaviour : readBlob<Fingerprint>(database, format::behaviourKind)) {
      data.simulatorBehaviour = behaviour;
    }
  }
}

Subject readSubject(SQLite::Database& database, std::span<const Task> tasks,
                    const Experiment& experiment) {
  UserData data;
  if (!experiment.trading.prices.files.empty()) {
    data.prices =
        std::make_shared<const Prices>(decodePrices(readBlob(database, format::pricesKind)));
  }
  if (!experiment.log.files.empty()) {
    data.setLog(decodeLog(readBlob(database, format::logKind),
                          readBlob<double>(database, format::logStatesKind),
                          readBlob<StoredTransition>(database, format::logTransitionsKind)),
                {});
  }
  std::optional<Spaces> spaces;
  if (hasBlob(database, format::spacesKind)) {
    spaces = decodeSpaces(readBlob(database, format::spacesKind));
  }
  if (spaces && experiment.task == ownTaskName) {
    readOfOwnSimulator(database, experiment, *spaces, data);
  }
  Subject subject(tasks, experiment, data, spaces);
  if (data.log && (data.log->batch.stateSize != subject.task().stateNames.size() ||
                   data.log->batch.actions.size() != subject.task().actions.size())) {
    throwDamaged("its log does not fit its task");
  }
  return subject;
}

/// Where a blob is.
struct BlobEntry {
  Place place;
  std::string kind;
  std::int64_t blob;
  std::size_t size;
};

/// By arm and run.
std::map<std::pair<int, int>, BlobEntry> latestBlobs(SQLite::Database& database,
                                                     const LearningQuery& query) {
  const Experiment experiment = readExperiment(database);
  const std::vector<Arm> arms = armsOf(experiment);
  std::map<std::pair<int, int>, BlobEntry> latest;
  SQLite::Statement row(database,
                        "SELECT arm, run, iteration, kind, model, size FROM models ORDER BY 3");
  while (row.executeStep()) {
    const BlobEntry entry{readPlace(row, arms, experiment.runs), row.getColumn(3).getString(),
                          row.getColumn(4).getInt64(),
                          static_cast<std::size_t>(row.getColumn(5).getInt64())};
    const auto [arm, run, iteration] = entry.place;
    const bool ofAnArm = entry.kind == format::policyKind || entry.kind == format::keptStateKind ||
                         entry.kind == format::latestStateKind;
    if (ofAnArm && arm == query.arm.value_or(arm) && run == query.run.value_or(run) &&
        iteration <= query.upTo.value_or(iteration)) {
      latest.insert_or_assign({arm, run}, entry);
    }
  }
  return latest;
}

}  // namespace

StoredResult readResult(const std::filesystem::path& path, std::span<const Task> tasks) {
  return naming(path, [&] {
    Snapshot snapshot(path);
    SQLite::Database& database = snapshot.database();
    Results results = readResults(database);
    const Experiment& experiment = results.experiment();
    const Subject subject = readSubject(database, tasks, experiment);
    std::shared_ptr<const Twins> twins;
    if (hasBlob(database, format::twinsKind)) {
      twins = std::make_shared<const Twins>(
          decodeTwins(readBlob(database, format::twinsKind), subject.spaces(experiment)));
    }
    Problem problem = resolve(subject, experiment, std::move(twins));
    results.setDoubt(problem.doubtOfIndex());
    std::vector<Note> notes = readNotes(database, experiment.runs);
    const Shard shard = readShard(database);
    return StoredResult{std::move(problem), std::move(results), std::move(notes), shard};
  });
}

Records readLearning(const std::filesystem::path& path, const LearningQuery& query) {
  return naming(path, [&] {
    Snapshot snapshot(path);
    SQLite::Database& database = snapshot.database();
    Records records;
    records.fingerprints = readFingerprints(database);
    for (const auto& [key, entry] : latestBlobs(database, query)) {
      const auto [arm, run, iteration] = entry.place;
      if (entry.kind != format::policyKind) {
        records.states.push_back({arm, run, iteration,
                                  readParts<double>(database, entry.blob, entry.size),
                                  entry.kind == format::keptStateKind});
      } else if (query.policies && run == 0) {
        records.policies.push_back(
            {arm, iteration, readParts<std::uint8_t>(database, entry.blob, entry.size)});
      }
    }
    return records;
  });
}

Fingerprints readFingerprints(const std::filesystem::path& path) {
  return naming(path, [&] { return readFingerprints(Snapshot(path).database()); });
}

Scores readScores(const std::filesystem::path& path) {
  return naming(path, [&] { return readScores(Snapshot(path).database()); });
}

void copyResult(const std::filesystem::path& from, const std::filesystem::path& to) {
  const auto snapshot = naming(from, [&] { return std::make_unique<Snapshot>(from); });
  // Replacing a file by its own copy would take it away from its writer.
  if (std::error_code ignored; std::filesystem::equivalent(from, to, ignored)) {
    return;
  }
  requireNoneOf(to, naming(from, [&] { return readExperiment(snapshot->database()); }).files());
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
