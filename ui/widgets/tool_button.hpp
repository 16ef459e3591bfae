#pragma once

#include <QToolButton>

namespace pfqi {

/// A click leaves the focus where it was, so that the viewer keeps Space and the arrows.
inline QToolButton* makeButton(const char* name, const QString& text, const QString& tip) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setText(text);
  button->setAccessibleName(text);
  button->setToolTip(tip);
  button->setFocusPolicy(Qt::TabFocus);
  return button;
}

}  // namespace pfqi
