#include <algorithm>
#include <stdexcept>

#include <SQLiteCpp/SQLiteCpp.h>
#include <SQLiteCpp/VariadicBind.h>
#include <fmt/format.h>

#include "core/experiment/experiment_toml.hpp"
#include "core/store/format.hpp"
#include "core/store/input_codec.hpp"
#include "core/store/result_file.hpp"
#include "core/store/staged_file.hpp"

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

void insertCheckpoints(SQLite::Database& database, std::span<const Checkpoint> checkpoints) {
  SQLite::Statement insert(database, "INSERT OR REPLACE INTO metrics VALUES (?, ?, ?, ?, ?)");
  for (const Checkpoint& checkpoint : checkpoints) {
    for (const MetricInfo& info : metrics) {
      SQLite::bind(insert, checkpoint.arm, checkpoint.run, checkpoint.iteration,
                   std::string(info.key));
      if (const auto& value = checkpoint.values[info.metric]) {
        insert.bind(5, *value);
      } else {
        insert.bind(5);
      }
      insert.exec();
      insert.reset();
    }
  }
}

void removeModels(SQLite::Database& database, const char* kind, int arm, int run) {
  execute(database, "DELETE FROM models WHERE kind = ? AND arm = ? AND run = ?", kind, arm, run);
}

void replaceModel(SQLite::Database& database, const char* kind, int arm, int run, int iteration,
                  std::span<const std::byte> bytes) {
  removeModels(database, kind, arm, run);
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

void initialize(const std::filesystem::path& path, const Experiment& experiment) {
  SQLite::Database database(path.string(), SQLite::OPEN_READWRITE);
  // Auto-vacuum gives the space of replaced targets back to the disk.
  database.exec("PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL");

  SQLite::Transaction transaction(database);
  database.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                            format::applicationId, format::version));
  database.exec(format::schema);
  execute(database, "INSERT INTO properties VALUES ('experiment', ?), ('program_version', ?)",
          toToml(experiment), std::string(PFQI_VERSION));
  const Results results(experiment);
  int position = 0;
  for (const Arm& arm : results.arms()) {
    execute(database, "INSERT INTO arms VALUES (?, ?, ?)", position++, arm.name, arm.persistence);
  }
  const auto store = [&](const char* kind, const auto& values) {
    replaceModel(database, kind, 0, 0, 0, std::as_bytes(std::span(values)));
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
  SQLite::Database database;
};

ResultWriter::ResultWriter(const std::filesystem::path& path, const Experiment& experiment,
                           IfExists ifExists) {
  try {
    StagedFile file(path);
    initialize(file.path(), experiment);
    file.publish(ifExists);
    connection_ = std::make_unique<Connection>(
        Connection{{file.destination().string(), SQLite::OPEN_READWRITE, lockPatienceMs}});
    // Debian's SQLite would otherwise write zeros over every replaced target.
    connection_->database.exec("PRAGMA foreign_keys = ON; PRAGMA secure_delete = OFF");
  } catch (const SQLite::Exception& error) {
    throw InputError(fmt::format("Cannot write \"{}\": {}.", path.string(), error.what()));
  }
}

ResultWriter::~ResultWriter() = default;

void ResultWriter::append(const Records& records) {
  SQLite::Database& database = connection_->database;
  try {
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    insertCheckpoints(database, records.checkpoints);
    for (const BaselineReturn& baseline : records.baselines) {
      execute(database, "INSERT OR REPLACE INTO baselines VALUES (?, ?, ?)", baseline.name,
              baseline.run, baseline.value);
    }
    for (const std::string& note : records.notes) {
      execute(database, "INSERT INTO notes VALUES (NULL, ?)", note);
    }
    for (const StoredTargets& stored : records.targets) {
      replaceModel(database, format::targetsKind, stored.arm, stored.run, stored.iteration,
                   std::as_bytes(std::span(stored.targets)));
    }
    for (const StoredPolicy& policy : records.policies) {
      removeModels(database, format::targetsKind, policy.arm, 0);
      replaceModel(database, format::policyKind, policy.arm, 0, policy.iteration,
                   std::as_bytes(std::span(policy.bytes)));
    }
    transaction.commit();
  } catch (const SQLite::Exception& error) {
    const bool moved = !std::filesystem::exists(database.getFilename());
    throw std::runtime_error(fmt::format("Cannot write \"{}\": {}.", database.getFilename(),
                                         moved ? "it was moved or deleted" : error.what()));
  }
}

}  // namespace pfqi
