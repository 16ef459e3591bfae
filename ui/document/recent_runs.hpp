#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <QString>

/// Each run writes to a file of its own in the user's application data folder, and the newest
/// ones stay there. So Run, Open and Quit need not ask whether to save a result.
namespace pfqi::recent_runs {

inline constexpr int kept = 20;

struct Entry {
  std::filesystem::path path;
  QString label;  ///< "cartpole, 2027-01-31 14:05:09", in local time.
};

std::filesystem::path folder();
/// Whether prune() may one day delete this file.
bool holds(const std::filesystem::path& path);
/// Creates the folder, and names a file in it for a run that starts now.
std::filesystem::path freshPath(const std::string& stem);
/// Newest first. Files that freshPath() did not name are left out.
std::vector<Entry> list();
/// Keeps the newest `kept`, with the fresh run among them, and those in use. Deletes the rest.
void makeRoomFor(const std::filesystem::path& fresh,
                 const std::vector<std::filesystem::path>& inUse);

}  // namespace pfqi::recent_runs
