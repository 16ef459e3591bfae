#pragma once

#include <QFont>
#include <QFontInfo>

namespace pfqi {

inline constexpr double captionShare = 0.88;

/// For captions and scales: a size below the text around them.
inline QFont captionFont(QFont font) {
  font.setPointSizeF(captionShare * QFontInfo(font).pointSizeF());
  return font;
}

inline QFont largeFont(QFont font) {
  font.setPointSizeF(1.15 * QFontInfo(font).pointSizeF());
  return font;
}

inline QFont boldFont(QFont font) {
  font.setBold(true);
  return font;
}

}  // namespace pfqi
