#pragma once

#include <filesystem>

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace pfqi::test {

struct Outcome {
  int status = 0;
  QString out;
  QString err;
};

inline Outcome finish(QProcess& process) {
  const bool exited =
      process.waitForFinished(240'000) && process.exitStatus() == QProcess::NormalExit;
  return {exited ? process.exitCode() : -1, process.readAllStandardOutput(),
          process.readAllStandardError()};
}

/// For tests that run the real `pfqi` in a folder of their own.
class InFolder {
 protected:
  void enterNewFolder() { folder_.emplace(); }

  void start(QProcess& process, const QString& arguments) const {
    process.setWorkingDirectory(folder_->path());
    process.start(QCoreApplication::applicationDirPath() + "/../../bin/pfqi",
                  QProcess::splitCommand(arguments));
  }

  [[nodiscard]] Outcome pfqi(const QString& arguments) const {
    QProcess process;
    start(process, arguments);
    return finish(process);
  }

  void succeed(const QString& arguments) const {
    const Outcome outcome = pfqi(arguments);
    QVERIFY2(outcome.status == 0, qPrintable(outcome.err));
  }

  void refuse(const QString& arguments, const QString& cause) const {
    const Outcome outcome = pfqi(arguments);
    QVERIFY2(outcome.status == 2 && outcome.err.contains(cause), qPrintable(outcome.err));
  }

  /// With `pfqi` on the path.
  [[nodiscard]] Outcome shell(const QString& script) const {
    QProcess process;
    process.setWorkingDirectory(folder_->path());
    process.start(
        "sh", {"-c", "PATH=$0/../../bin:$PATH; " + script, QCoreApplication::applicationDirPath()});
    return finish(process);
  }

  [[nodiscard]] QJsonDocument report(const QString& file) const {
    return QJsonDocument::fromJson(pfqi("report --json " + file).out.toUtf8());
  }

  [[nodiscard]] std::filesystem::path pathOf(const QString& name) const {
    return folder_->filePath(name).toStdString();
  }

  [[nodiscard]] QByteArray bytesOf(const QString& name) const {
    QFile file(QDir(folder_->path()).filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
  }

  std::optional<QTemporaryDir> folder_;
};

}  // namespace pfqi::test
