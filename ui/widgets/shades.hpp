#pragma once

#include <QColor>

namespace pfqi {

/// The colour as a wash over whatever lies beneath, so that it suits a light or a dark palette.
inline QColor faded(QColor color, float opacity) {
  color.setAlphaF(opacity);
  return color;
}

}  // namespace pfqi
