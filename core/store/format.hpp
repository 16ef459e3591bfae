#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

/// The layout of a result file, which docs/result-file.md describes. Every later version must go on
/// reading what this one writes.
namespace pfqi::format {

inline constexpr std::int32_t applicationId = 0x50465149;  ///< "PFQI"
inline constexpr int version = 2;

/// SQLite holds a whole value in memory, and none over a gigabyte, so a blob is cut into parts.
inline constexpr std::size_t partBytes = std::size_t{4} << 20;

/// The most that is spent on the first run's earlier checkpoints, and again on the other runs'
/// last.
inline constexpr std::size_t historyBytes = std::size_t{32} << 20;

/// Followed by k', the metric of a policy run at that persistence.
inline constexpr std::string_view returnAtPrefix = "return_at_";

// The kinds of blob, which the file calls models.
inline constexpr const char* spacesKind = "spaces";
inline constexpr const char* twinsKind = "twins";
inline constexpr const char* policyKind = "policy";
inline constexpr const char* pricesKind = "prices";
inline constexpr const char* logKind = "log";
inline constexpr const char* logStatesKind = "log-states";
inline constexpr const char* logTransitionsKind = "log-transitions";
inline constexpr const char* behaviourKind = "simulator-behaviour";
/// Followed by the rest of the batch's plan: "batch-400-1-1".
inline constexpr std::string_view batchPrefix = "batch-";
inline constexpr const char* latestStateKind = "targets";
inline constexpr const char* keptStateKind = "history";
static_assert(std::endian::native == std::endian::little, "Numbers are stored as they lie.");

/// What each key stands for in a stored experiment that lacks it: its value when results were last
/// written without it. A new setting gets a line here, and no line ever changes.
inline constexpr std::string_view unsaidSettings = R"(
algorithm = "pfqi"
k = [1, 2, 4, 8, 16]
option-sets = "none"
runs = 3
study = "none"
batch-sizes = [10, 30, 50, 100]
horizon = 256
gamma = 0.99
step-divisor = 1
step-seconds = 0
span = 1
fee = 4e-5
episodes = 100
sampling-persistence = 1
seed = 1
iterations = 256
regressor = "extra-trees"
layout = "per-action"
trees = 30
min-split = 5
min-leaf = 2
regrow-every = 32
draft-percent = 100
epochs = 2
mini-batch = 200
learning-rate = 0.005
start-value = 0
option-offset = 0
states = 100
executions = 10
degree = 4
checkpoints = 16
evaluation-episodes = 10
final-episodes = 50
pair-episodes = 10
judge = "index"
judge-episodes = 128
learn-from = "log"
imagined-episodes = 1500
starts = "first"
columns = ""
action-bins = "none"
unmarked-ends = "truncated"
reward = ""
ends = ""
derive = ""
action-levels = "none"
episode-length = 0
resample = 0
date-order = "auto"
time-zone = "auto"
session = "01:00-21:29"
gym = ""
gym-args = ""
fmu = ""
fmu-inputs = ""
fmu-outputs = ""
fmu-starts = ""
fmu-step = 0
simulator = ""
python = "python3"
simulator-timeout = 60
)";

/// The tables that every format has.
inline constexpr const char* schema = R"(
CREATE TABLE properties (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) WITHOUT ROWID;
CREATE TABLE arms (
  arm INTEGER PRIMARY KEY,
  name TEXT NOT NULL,
  persistence INTEGER
);
CREATE TABLE metrics (
  arm INTEGER NOT NULL,
  run INTEGER NOT NULL,
  iteration INTEGER NOT NULL,
  metric TEXT NOT NULL,
  value REAL,
  PRIMARY KEY (arm, run, iteration, metric)
) WITHOUT ROWID;
CREATE TABLE models (
  model INTEGER PRIMARY KEY,
  kind TEXT NOT NULL,
  arm INTEGER NOT NULL,
  run INTEGER NOT NULL,
  iteration INTEGER NOT NULL,
  size INTEGER NOT NULL,
  UNIQUE (kind, arm, run, iteration)
);
CREATE TABLE model_parts (
  model INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
  part INTEGER NOT NULL,
  bytes BLOB NOT NULL,
  PRIMARY KEY (model, part)
);
)";

/// Those that format 1 lacks, or has in another form.
inline constexpr const char* laterSchema = R"(
CREATE TABLE baselines (
  name TEXT NOT NULL,
  run INTEGER NOT NULL,
  expected_return REAL NOT NULL,
  kind TEXT NOT NULL,
  rule TEXT NOT NULL,
  persistence INTEGER NOT NULL,
  PRIMARY KEY (kind, rule, persistence, run)
) WITHOUT ROWID;

CREATE TABLE notes (
  note INTEGER PRIMARY KEY,
  text TEXT NOT NULL,
  run INTEGER
);

CREATE TABLE batches (
  run INTEGER NOT NULL,
  episodes INTEGER NOT NULL,
  persistence INTEGER NOT NULL,
  span INTEGER NOT NULL,
  fingerprint INTEGER NOT NULL,
  PRIMARY KEY (run, episodes, persistence, span)
) WITHOUT ROWID;

CREATE TABLE scores (
  judge TEXT NOT NULL,
  fresh INTEGER NOT NULL,
  arm INTEGER NOT NULL,
  run_at INTEGER NOT NULL,
  episode INTEGER NOT NULL,
  value REAL NOT NULL,
  PRIMARY KEY (judge, fresh, arm, run_at, episode)
) WITHOUT ROWID;
)";

}  // namespace pfqi::format
