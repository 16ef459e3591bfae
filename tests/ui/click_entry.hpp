#pragma once

#include <QMenu>
#include <QTest>

namespace pfqi {

/// A menu may ignore a click until the mouse has moved over it a few times.
inline void clickEntry(QMenu& menu, int position) {
  menu.popup({});
  const QPoint centre = menu.actionGeometry(menu.actions().at(position)).center();
  for (int pixels = 10; pixels >= 0; --pixels) {
    QTest::mouseMove(menu.windowHandle(), centre - QPoint(pixels, 0));
  }
  QTest::mouseClick(menu.windowHandle(), Qt::LeftButton, {}, centre);
}

}  // namespace pfqi
