#include <algorithm>
#include <array>
#include <stdexcept>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include "core/base/file_lock.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/store/advice_codec.hpp"
#include "core/store/format.hpp"
#include "core/store/input_codec.hpp"
#include "core/store/result_file.hpp"
#include "core/store/snapshot.hpp"
#include "core/store/tables.hpp"

namespace pfqi {
namespace {

/// Long enough to outlast a copy of the file to a slow disk: giving up would end the training.
constexpr int lockPatienceMs = 10 * 60 * 1000;

template <class... Values>
void execute(SQLite::Database& database, const char* sql, const Values&... values) {
  SQLite::Statement statement(database, sql);
  SQLite::bind(statement, values...);
  statement.exec();
}

/// A checkpoint also outdates the state that its arm and run would have gone on from.
void insertCheckpoints(SQLite::Database& database, std::span<const Checkpoint> checkpoints) {
  SQLite::Statement insert(database, "INSERT OR REPLACE INTO metrics VALUES (?, ?, ?, ?, ?)");
  SQLite::Statement forget(database, "DELETE FROM models WHERE kind = ? AND arm = ? AND run = ?");
  const auto run = [](SQLite::Statement& statement) {
    statement.exec();
    statement.reset();
  };
  for (const Checkpoint& checkpoint : checkpoints) {
    const auto add = [&](std::string_view key, std::optional<double> value) {
      SQLite::bind(insert, checkpoint.arm, checkpoint.run, checkpoint.iteration, std::string(key));
      value ? insert.bind(5, *value) : insert.bind(5);
      run(insert);
    };
    for (const MetricInfo& info : metrics) {
      if (checkpoint.values[info.metric] || info.metric <= Metric::SelectionIndex) {
        add(info.key, checkpoint.values[info.metric]);
      }
    }
    for (const auto& [runAt, value] : checkpoint.returnsAt) {
      add(fmt::format("{}{}", format::returnAtPrefix, runAt), value);
    }
    SQLite::bind(forget, format::latestStateKind, checkpoint.arm, checkpoint.run);
    run(forget);
  }
}

void insertBlob(SQLite::Database& database, const char* kind, int arm, int run, int iteration,
                std::span<const std::byte> bytes) {
  execute(database, "DELETE FROM models WHERE kind = ? AND arm = ? AND run = ? AND iteration = ?",
          kind, arm, run, iteration);
  execute(database, "INSERT INTO models VALUES (NULL, ?, ?, ?, ?, ?)", kind, arm, run, iteration,
          static_cast<std::int64_t>(bytes.size()));
  const std::int64_t blob = database.getLastInsertRowid();

  SQLite::Statement insert(database, "INSERT INTO model_parts VALUES (?, ?, ?)");
  for (int part = 0; !bytes.empty(); ++part) {
    const std::size_t size = std::min(bytes.size(), format::partBytes);
    SQLite::bind(insert, blob, part);
    insert.bindNoCopy(3, static_cast<const void*>(bytes.data()), static_cast<int>(size));
    insert.exec();
    insert.reset();
    bytes = bytes.subspan(size);
  }
}

void setProperty(SQLite::Database& database, const char* name, const std::string& value) {
  execute(database, "INSERT OR REPLACE INTO properties VALUES (?, ?)", name, value);
}

void insertFindings(SQLite::Database& database, const Records& records) {
  for (const auto& [baseline, run, value] : records.baselines) {
    execute(database, "INSERT OR REPLACE INTO baselines VALUES (?, ?, ?, ?, ?, ?)", baseline.name(),
            run, value, std::string(baseline.kindName()), baseline.rule, baseline.persistence);
  }
  for (const Note& note : records.notes) {
    execute(database,
            "INSERT INTO notes SELECT NULL, ?1, nullif(?2, -1) WHERE ?1 NOT IN (SELECT text FROM "
            "notes)",
            note.text, note.run.value_or(-1));
  }
  for (const auto& [plan, fingerprint] : records.fingerprints) {
    execute(database, "INSERT OR REPLACE INTO batches VALUES (?, ?, ?, ?, ?)", plan.run,
            plan.episodes, plan.persistence, plan.span, static_cast<std::int64_t>(fingerprint));
  }
  for (const auto& [plan, batch] : records.batches) {
    const std::vector<std::uint8_t> bytes = encodeBatch(*batch);
    insertBlob(database, kindOf(plan).c_str(), 0, plan.run, 0, std::as_bytes(std::span(bytes)));
  }
  SQLite::Statement score(database, "INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?)");
  for (const auto& [key, returns] : records.scores) {
    for (int episode = 0; episode < std::ssize(returns); ++episode) {
      SQLite::bind(score, std::string(nameOf(key.judge)), key.purpose == Purpose::Race ? 0 : 1,
                   key.choice.arm, key.choice.runAt, episode, returns[episode]);
      score.exec();
      score.reset();
    }
  }
  if (records.twins) {
    const std::vector<std::uint8_t> bytes = encodeTwins(*records.twins);
    insertBlob(database, format::twinsKind, 0, 0, 0, std::as_bytes(std::span(bytes)));
  }
  if (records.advice) {
    setProperty(database, "advice", encodeAdvice(*records.advice));
  }
}

void upgrade(SQLite::Database& database) {
  if (formatOf(database) >= format::version) {
    return;
  }
  const Results results = readResults(database);
  Records records;
  records.notes = readNotes(database, results.experiment().runs);
  records.baselines = results.baselineReturns();
  records.advice = results.advice();
  database.exec("DROP TABLE IF EXISTS baselines; DROP TABLE notes");
  database.exec(format::laterSchema);
  database.exec(fmt::format("PRAGMA user_version = {}", format::version));
  setProperty(database, "experiment", toToml(results.experiment(), TomlKeys::All));
  insertFindings(database, records);
}

void describe(SQLite::Database& database, const Experiment& experiment) {
  setProperty(database, "experiment", toToml(experiment, TomlKeys::All));
  setProperty(database, "program_version", PFQI_VERSION);
  database.exec("DELETE FROM arms");
  for (int position = 0; const Arm& arm : armsOf(experiment)) {
    execute(database, "INSERT INTO arms VALUES (?, ?, nullif(?, 0))", position++, arm.name,
            arm.k().value_or(0));
  }
}

/// Arms only move up, so going down from the last frees each place before it is wanted.
void moveArms(SQLite::Database& database, std::span<const Arm> from, std::span<const Arm> to) {
  for (auto old = static_cast<int>(from.size()); old-- > 0;) {
    const int moved = findArm(to, from[old]);
    execute(database, "UPDATE metrics SET arm = ? WHERE arm = ?", moved, old);
    execute(database, "UPDATE scores SET arm = ? WHERE arm = ?", moved, old);
    execute(database, "UPDATE models SET arm = ? WHERE arm = ? AND iteration > 0", moved, old);
  }
}

void initialize(const std::filesystem::path& path, const Problem& problem, Shard shard) {
  SQLite::Database database(path.string(), SQLite::OPEN_READWRITE);
  // Auto-vacuum gives the space of replaced targets back to the disk.
  database.exec("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL");

  SQLite::Transaction transaction(database);
  database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                            format::applicationId, format::version));
  database.exec(format::schema);
  database.exec(format::laterSchema);
  describe(database, problem.experiment);
  if (shard.count > 1) {
    setProperty(database, "shard", shard.text());
  }
  const auto store = [&](const char* kind, const auto& values) {
    insertBlob(database, kind, 0, 0, 0, std::as_bytes(std::span(values)));
  };
  store(format::spacesKind, encodeSpaces(problem.spaces));
  const UserData& data = problem.subject.data();
  if (data.simulatorBehaviour) {
    store(format::behaviourKind, std::array{*data.simulatorBehaviour});
  }
  if (data.prices) {
    store(format::pricesKind, encodePrices(*data.prices));
  }
  if (data.log) {
    store(format::logKind, encodeLogFacts(*data.log));
    store(format::logStatesKind, data.log->batch.stateValues);
    store(format::logTransitionsKind, encodeTransitions(data.log->batch));
  }
  transaction.commit();
}

}  // namespace

struct ResultWriter::Connection {
  Connection(const std::filesystem::path& path, std::unique_ptr<FileLock> claim)
      : lock(std::move(claim)), database(path.string(), SQLite::OPEN_READWRITE, lockPatienceMs) {
    // Debian's SQLite would otherwise write zeros over every replaced state.
    database.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = OFF");
  }

  template <class Change>
  void transact(Change change) {
    try {
      SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
      upgrade(database);
      change();
      transaction.commit();
    } catch (const SQLite::Exception& error) {
      const bool moved = !std::filesystem::exists(database.getFilename());
      throw std::runtime_error(fmt::format("Cannot write \"{}\": {}.", database.getFilename(),
                                           moved ? "it was moved or deleted" : error.what()));
    }
  }

  std::unique_ptr<FileLock> lock;  // First, as closing it would drop the database's locks too.
  SQLite::Database database;
};

ResultWriter::ResultWriter(const std::filesystem::path& path, const Problem& problem,
                           IfExists ifExists, Shard shard) {
  try {
    StagedFile file(path);
    // The lock goes with the file to its name, so no other program can claim it in between.
    auto lock = std::make_unique<FileLock>(file.path(), FileLock::Claim::Training, path);
    initialize(file.path(), problem, shard);
    file.publish(ifExists);
    connection_ = std::make_unique<Connection>(file.destination(), std::move(lock));
  } catch (const SQLite::Exception& error) {
    throw InputError(fmt::format("Cannot write \"{}\": {}.", path.string(), error.what()));
  }
}

ResultWriter::ResultWriter(const std::filesystem::path& path) {
  naming(path, [&] { readExperiment(Snapshot(path).database()); });
  connection_ =
      std::make_unique<Connection>(std::filesystem::canonical(path),
                                   std::make_unique<FileLock>(path, FileLock::Claim::Training));
}

ResultWriter::~ResultWriter() = default;

void ResultWriter::append(const Records& records) {
  SQLite::Database& database = connection_->database;
  connection_->transact([&] {
    insertCheckpoints(database, records.checkpoints);
    insertFindings(database, records);
    for (const LearnerState& state : records.states) {
      insertBlob(database, state.kept ? format::keptStateKind : format::latestStateKind, state.arm,
                 state.run, state.iteration, std::as_bytes(std::span(state.numbers)));
    }
    for (const StoredPolicy& policy : records.policies) {
      insertBlob(database, format::policyKind, policy.arm, 0, policy.iteration,
                 std::as_bytes(std::span(policy.bytes)));
    }
  });
}

void ResultWriter::extendTo(const Experiment& experiment) {
  SQLite::Database& database = connection_->database;
  connection_->transact([&] {
    const Experiment stored = readExperiment(database);
    if (!includes(experiment, stored)) {
      throw InputError("A result can only be given more runs, more k, or another judge.");
    }
    if (stored != experiment) {
      moveArms(database, armsOf(stored), armsOf(experiment));
      describe(database, experiment);
      database.exec("DELETE FROM properties WHERE name = 'advice'");
    }
  });
}

void ResultWriter::markWhole() {
  connection_->transact(
      [&] { connection_->database.exec("DELETE FROM properties WHERE name = 'shard'"); });
}

}  // namespace pfqi
