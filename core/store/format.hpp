#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

/// The layout of a result file, which docs/result-file.md describes. Every later version must go on
/// reading what this one writes.
namespace pfqi::format {

inline constexpr std::int32_t applicationId = 0x50465149;  ///< "PFQI"
inline constexpr int version = 1;

/// SQLite holds a whole value in memory, and none over a gigabyte, so a model is cut into parts.
inline constexpr std::size_t partBytes = std::size_t{4} << 20;

/// The most that is spent on the first run's earlier checkpoints.
inline constexpr std::size_t historyBytes = std::size_t{32} << 20;

/// Followed by k', the metric of a policy run at that persistence.
inline constexpr std::string_view returnAtPrefix = "return_at_";

inline constexpr const char* policyKind = "policy";
inline constexpr const char* pricesKind = "prices";
inline constexpr const char* logKind = "log";
inline constexpr const char* logStatesKind = "log-states";
inline constexpr const char* logTransitionsKind = "log-transitions";
inline constexpr const char* latestMemoryKind = "targets";
inline constexpr const char* keptMemoryKind = "history";
static_assert(std::endian::native == std::endian::little, "Numbers are stored as they lie.");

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
CREATE TABLE baselines (
  name TEXT NOT NULL,
  run INTEGER NOT NULL,
  expected_return REAL NOT NULL,
  PRIMARY KEY (name, run)
) WITHOUT ROWID;
CREATE TABLE notes (
  note INTEGER PRIMARY KEY,
  text TEXT NOT NULL
);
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

}  // namespace pfqi::format
