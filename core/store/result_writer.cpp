#include <algorithm>
#include <stdexcept>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include "core/experiment/experiment_toml.hpp"
#include "core/store/format.hpp"
#include "core/store/input_codec.hpp"
#include "core/store/result_file.hpp"
#include "core/store/snapshot.hpp"
#include "core/store/writer_lock.hpp"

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

/// A checkpoint also outdates the memory that its arm and run would have gone on from.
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
    for (const auto& [executedAt, value] : checkpoint.returnsAt) {
      add(fmt::format("{}{}", format::returnAtPrefix, executedAt), value);
    }
    SQLite::bind(forget, format::latestMemoryKind, checkpoint.arm, checkpoint.run);
    run(forget);
  }
}

void insertModel(SQLite::Database& database, const char* kind, int arm, int run, int iteration,
                 std::span<const std::byte> bytes) {
  execute(database, "DELETE FROM models WHERE kind = ? AND arm = ? AND run = ? AND iteration = ?",
          kind, arm, run, iteration);
  execute(database, "INSERT INTO models VALUES (NULL, ?, ?, ?, ?, ?)", kind, arm, run, iteration,
          static_cast<std::int64_t>(bytes.size()));
  const std::int64_t model = database.getLastInsertRowid();

  SQLite::Statement insert(database, "INSERT INTO model_parts VALUES (?, ?, ?)");
  for (int part = 0; !bytes.empty(); ++part) {
    const std::size_t size = std::min(bytes.size(), format::partBytes);
    SQLite::bind(insert, model, part);
    insert.bindNoCopy(3, static_cast<const void*>(bytes.data()), static_cast<int>(size));
    insert.exec();
    insert.reset();
    bytes = bytes.subspan(size);
  }
}

void setProperty(SQLite::Database& database, const char* name, const std::string& value) {
  execute(database, "INSERT OR REPLACE INTO properties VALUES (?, ?)", name, value);
}

void describe(SQLite::Database& database, const Experiment& experiment) {
  setProperty(database, "experiment", toToml(experiment));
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
    execute(database, "UPDATE models SET arm = ? WHERE arm = ? AND iteration > 0", moved, old);
  }
}

void initialize(const std::filesystem::path& path, const Experiment& experiment, Shard shard) {
  SQLite::Database database(path.string(), SQLite::OPEN_READWRITE);
  // Auto-vacuum gives the space of replaced targets back to the disk.
  database.exec("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL");

  SQLite::Transaction transaction(database);
  database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                            format::applicationId, format::version));
  database.exec(format::schema);
  describe(database, experiment);
  if (shard.count > 1) {
    setProperty(database, "shard", shard.text());
  }
  const auto store = [&](const char* kind, const auto& values) {
    insertModel(database, kind, 0, 0, 0, std::as_bytes(std::span(values)));
  };
  if (experiment.prices) {
    store(format::pricesKind, encodePrices(*experiment.prices));
  }
  if (experiment.log) {
    store(format::logKind, encodeLogFacts(*experiment.log));
    store(format::logStatesKind, experiment.log->batch.stateValues);
    store(format::logTransitionsKind, encodeTransitions(experiment.log->batch));
  }
  transaction.commit();
}

}  // namespace

struct ResultWriter::Connection {
  explicit Connection(const std::filesystem::path& path)
      : lock(path), database(path.string(), SQLite::OPEN_READWRITE, lockPatienceMs) {
    // Debian's SQLite would otherwise write zeros over every replaced memory.
    database.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = OFF");
  }

  template <class Change>
  void transact(Change change) {
    try {
      SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
      change();
      transaction.commit();
    } catch (const SQLite::Exception& error) {
      const bool moved = !std::filesystem::exists(database.getFilename());
      throw std::runtime_error(fmt::format("Cannot write \"{}\": {}.", database.getFilename(),
                                           moved ? "it was moved or deleted" : error.what()));
    }
  }

  WriterLock lock;  // First, as closing it would drop the database's locks too.
  SQLite::Database database;
};

ResultWriter::ResultWriter(const std::filesystem::path& path, const Experiment& experiment,
                           IfExists ifExists, Shard shard) {
  try {
    StagedFile file(path);
    initialize(file.path(), experiment, shard);
    file.publish(ifExists);
    connection_ = std::make_unique<Connection>(file.destination());
  } catch (const SQLite::Exception& error) {
    throw InputError(fmt::format("Cannot write \"{}\": {}.", path.string(), error.what()));
  }
}

ResultWriter::ResultWriter(const std::filesystem::path& path) {
  naming(path, [&] { readExperiment(Snapshot(path).database()); });
  connection_ = std::make_unique<Connection>(std::filesystem::canonical(path));
}

ResultWriter::~ResultWriter() = default;

void ResultWriter::append(const Records& records) {
  SQLite::Database& database = connection_->database;
  connection_->transact([&] {
    insertCheckpoints(database, records.checkpoints);
    for (const BaselineReturn& baseline : records.baselines) {
      execute(database, "INSERT OR REPLACE INTO baselines VALUES (?, ?, ?)", baseline.name,
              baseline.run, baseline.value);
    }
    for (const std::string& note : records.notes) {
      execute(database,
              "INSERT INTO notes SELECT NULL, ?1 WHERE ?1 NOT IN (SELECT text FROM notes)", note);
    }
    for (const StoredMemory& memory : records.memories) {
      insertModel(database, memory.kept ? format::keptMemoryKind : format::latestMemoryKind,
                  memory.arm, memory.run, memory.iteration,
                  std::as_bytes(std::span(memory.numbers)));
    }
    for (const StoredPolicy& policy : records.policies) {
      insertModel(database, format::policyKind, policy.arm, 0, policy.iteration,
                  std::as_bytes(std::span(policy.bytes)));
    }
  });
}

void ResultWriter::extendTo(const Experiment& experiment) {
  SQLite::Database& database = connection_->database;
  connection_->transact([&] {
    Experiment stored = readExperiment(database);
    stored.inputs() = experiment;
    if (!includes(experiment, stored)) {
      throw InputError("A result can only be given more runs, or more k.");
    }
    if (stored != experiment) {
      moveArms(database, armsOf(stored), armsOf(experiment));
      describe(database, experiment);
    }
  });
}

void ResultWriter::markWhole() {
  connection_->transact(
      [&] { connection_->database.exec("DELETE FROM properties WHERE name = 'shard'"); });
}

}  // namespace pfqi
