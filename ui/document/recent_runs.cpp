#include "ui/document/recent_runs.hpp"

#include <algorithm>

#include <QDateTime>
#include <QDir>
#include <QRegularExpression>
#include <QStandardPaths>

#include "core/base/staged_file.hpp"

namespace pfqi::recent_runs {
namespace {

// In UTC, so that the names sort by age whatever the clock's time zone does.
constexpr QStringView stampFormat = u"yyyyMMdd-HHmmss-zzzt";

QDir directory() {
  return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/runs"};
}

QRegularExpressionMatch matchName(const QFileInfo& file) {
  return QRegularExpression(R"(^(\d{8}-\d{6}-\d{3}UTC)-(.+)\.pfqi$)").match(file.fileName());
}

}  // namespace

std::filesystem::path folder() {
  return directory().filesystemAbsolutePath();
}

bool holds(const std::filesystem::path& path) {
  return path.parent_path() == folder() && matchName(QFileInfo(path)).hasMatch();
}

std::filesystem::path freshPath(const std::string& stem) {
  directory().mkpath(".");  // If this fails, so does the training, and it names the cause.
  const QString stamp = QDateTime::currentDateTimeUtc().toString(stampFormat);
  return folder() / (stamp.toStdString() + "-" + stem + ".pfqi");
}

std::vector<Entry> list() {
  std::vector<Entry> entries;
  for (const QFileInfo& file :
       directory().entryInfoList(QDir::Files, QDir::Name | QDir::Reversed)) {
    if (const auto match = matchName(file); match.hasMatch()) {
      const QDateTime start = QDateTime::fromString(match.captured(1), stampFormat).toLocalTime();
      entries.push_back({file.filesystemAbsoluteFilePath(),
                         match.captured(2) + ", " + start.toString("yyyy-MM-dd HH:mm:ss")});
    }
  }
  return entries;
}

void makeRoomFor(const std::filesystem::path& fresh,
                 const std::vector<std::filesystem::path>& inUse) {
  std::vector<Entry> entries = list();
  std::erase_if(entries, [&](const Entry& entry) { return entry.path == fresh; });
  for (std::size_t index = kept - 1; index < entries.size(); ++index) {
    if (std::ranges::count(inUse, entries[index].path) == 0) {
      QFile::remove(entries[index].path);
      QFile::remove(journalPath(entries[index].path));
    }
  }
}

}  // namespace pfqi::recent_runs
