#pragma once

#include <stdexcept>

#include <QAbstractButton>
#include <QLineEdit>
#include <QTest>
#include <QWheelEvent>

#include "ui/widgets/chip.hpp"

/// What a user does to a window, for the tests that click through one.
namespace pfqi::user {

template <class Widget>
Widget& find(const QObject& parent, const QString& name = {}) {
  auto* widget = parent.findChild<Widget*>(name);
  if (widget == nullptr) {
    throw std::runtime_error("There is no such widget: " + name.toStdString());
  }
  return *widget;
}

inline Chip& chip(const QWidget& parent, const QString& text) {
  for (Chip* each : parent.findChildren<Chip*>()) {
    if (each->text() == text) {
      return *each;
    }
  }
  throw std::runtime_error("There is no such chip: " + text.toStdString());
}

inline void click(QWidget& widget) {
  QTest::mouseClick(&widget, Qt::LeftButton);
}

inline void click(const QWidget& parent, const QString& buttonName) {
  click(find<QAbstractButton>(parent, buttonName));
}

inline void turnWheel(QWidget& widget, int notches, Qt::KeyboardModifiers modifiers = {}) {
  const QPointF centre = widget.rect().center();
  QWheelEvent event(centre, widget.mapToGlobal(centre), {}, {0, 120 * notches}, Qt::NoButton,
                    modifiers, Qt::NoScrollPhase, false);
  QCoreApplication::sendEvent(&widget, &event);
}

/// Replaces the text in the field of a setting.
inline void type(const QWidget& parent, const QString& key, const QString& text) {
  auto& line = find<QLineEdit>(find<QWidget>(parent, key));
  line.selectAll();
  QTest::keyClick(&line, Qt::Key_Delete);
  QTest::keyClicks(&line, text);
}

}  // namespace pfqi::user
