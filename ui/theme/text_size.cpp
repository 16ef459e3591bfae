#include "ui/theme/text_size.hpp"

#include <QAction>
#include <QApplication>
#include <QFontInfo>

namespace pfqi {
namespace {

/// Its checked state is the text's, and its signal tells of a change.
QAction& largeText() {
  auto* action = qApp->findChild<QAction*>("large-text", Qt::FindDirectChildrenOnly);
  if (action == nullptr) {
    action = new QAction(qApp);
    action->setObjectName("large-text");
    action->setCheckable(true);
    action->setData(QApplication::font());
  }
  return *action;
}

}  // namespace

void setLargeText(bool large) {
  auto font = largeText().data().value<QFont>();
  font.setPointSizeF(QFontInfo(font).pointSizeF() * (large ? 1.35 : 1));
  if (large != largeText().isChecked()) {
    QApplication::setFont(font);
    largeText().setChecked(large);
  }
}

void followTextSize(QObject* context, const std::function<void()>& fit) {
  fit();
  QObject::connect(&largeText(), &QAction::toggled, context, fit, Qt::QueuedConnection);
}

}  // namespace pfqi
