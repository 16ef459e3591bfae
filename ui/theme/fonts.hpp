#pragma once

#include <QFont>
#include <QFontInfo>

namespace pfqi {

/// For captions and scales: a size below the text around them.
inline QFont captionFont(QFont font) {
  font.setPointSizeF(0.88 * QFontInfo(font).pointSizeF());
  return font;
}

}  // namespace pfqi
