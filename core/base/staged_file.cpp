#include "core/base/staged_file.hpp"

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>

#include <fmt/format.h>

#include "core/base/file_lock.hpp"
#include "core/base/input_error.hpp"

namespace pfqi {
namespace {

namespace fs = std::filesystem;

void check(const std::error_code& error, const fs::path& destination) {
  if (error == std::errc::file_exists) {
    throw FileExists(fmt::format("\"{}\" already exists.", destination.string()));
  }
  if (error) {
    throw InputError(
        fmt::format("Cannot write \"{}\". {}.", destination.string(), error.message()));
  }
}

/// Fails if the name is taken, even by a process that asked at the same moment.
std::error_code createExclusively(const fs::path& path) {
  std::FILE* file = std::fopen(path.c_str(), "wx");
  if (file == nullptr) {
    return {errno, std::generic_category()};
  }
  std::fclose(file);
  return {};
}

fs::path resolve(const fs::path& destination) {
  std::error_code error;
  const fs::path absolute = fs::absolute(destination, error);
  check(error, destination);
  fs::path resolved = fs::weakly_canonical(absolute, error);
  check(error, destination);
  if (fs::exists(resolved, error) && !fs::is_regular_file(resolved, error)) {
    throw InputError(
        fmt::format("Cannot write \"{}\". It is a folder or a device.", destination.string()));
  }
  return resolved;
}

}  // namespace

fs::path journalPath(const fs::path& database) {
  return database.string() + "-journal";
}

StagedFile::StagedFile(const fs::path& destination)
    : destination_(resolve(destination)),
      path_(fmt::format("{}.{:08x}.tmp", destination_.string(), std::random_device{}())) {
  check(createExclusively(path_), destination_);
}

StagedFile::~StagedFile() {
  std::error_code ignored;
  fs::remove(path_, ignored);
  fs::remove(journalPath(path_), ignored);
}

void StagedFile::publish(IfExists ifExists) {
  if (ifExists == IfExists::Refuse) {
    check(createExclusively(destination_), destination_);
  }
  const FileLock lock(destination_, FileLock::Claim::Replacing);
  std::error_code error;
  fs::rename(path_, destination_, error);
  check(error, destination_);
  // SQLite would play an earlier file's journal back into this one.
  fs::remove(journalPath(destination_), error);
  check(error, journalPath(destination_));
}

void requireWritable(const fs::path& path, IfExists ifExists) {
  const StagedFile trial(path);
  if (ifExists == IfExists::Refuse && fs::exists(trial.destination())) {
    check(std::make_error_code(std::errc::file_exists), trial.destination());
  }
  const FileLock lock(trial.destination(), FileLock::Claim::Replacing);
}

void requireNoneOf(const fs::path& path, std::span<const std::string> inputs) {
  std::error_code missing;
  for (fs::path place = fs::canonical(path, missing); place.has_relative_path();
       place = place.parent_path()) {
    for (const std::string& input : inputs) {
      if (fs::equivalent(place, input, missing)) {
        throw InputError(fmt::format("\"{}\" is an input, and would be lost.", path.string()));
      }
    }
  }
}

}  // namespace pfqi
