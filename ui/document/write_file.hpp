#pragma once

#include <span>
#include <string>

#include <QFile>

#include "core/base/staged_file.hpp"

namespace pfqi {

/// The path gets all the bytes, or stays as it was. It may not be one of `inputs`, or a file that
/// is being trained into. Throws InputError.
inline void writeFile(const QString& path, QByteArrayView bytes,
                      std::span<const std::string> inputs) {
  requireNoneOf(path.toStdString(), inputs);
  StagedFile staged(path.toStdString());
  QFile file(staged.path());
  if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), bytes.size()) < 0 ||
      !file.flush()) {
    throw InputError(
        QObject::tr("Cannot write “%1”. %2.").arg(path, file.errorString()).toStdString());
  }
  file.close();
  staged.publish(IfExists::Replace);
}

}  // namespace pfqi
