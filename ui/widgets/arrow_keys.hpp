#pragma once

#include <QKeyEvent>

namespace pfqi {

/// The way that an arrow key points, with y downwards; null for any other key.
inline QPoint arrowStep(const QKeyEvent& event) {
  const auto is = [&](Qt::Key key) { return event.key() == key ? 1 : 0; };
  return {is(Qt::Key_Right) - is(Qt::Key_Left), is(Qt::Key_Down) - is(Qt::Key_Up)};
}

}  // namespace pfqi
