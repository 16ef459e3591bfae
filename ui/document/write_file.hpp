#pragma once

#include <QSaveFile>

#include "core/base/input_error.hpp"

namespace pfqi {

/// The path gets all the bytes, or stays as it was. Throws InputError.
inline void writeFile(const QString& path, QByteArrayView bytes) {
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly) || file.write(bytes.data(), bytes.size()) < 0 ||
      !file.commit()) {
    throw InputError(
        QObject::tr("Cannot write “%1”. %2.").arg(path, file.errorString()).toStdString());
  }
}

}  // namespace pfqi
