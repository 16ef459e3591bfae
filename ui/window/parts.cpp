#include "ui/window/parts.hpp"

#include <algorithm>
#include <tuple>

#include <QBoxLayout>
#include <QMenu>
#include <QScreen>
#include <QToolButton>

#include "ui/document/preferences.hpp"

namespace pfqi {

Parts::Parts(QWidget* setUp, QWidget* charts, QWidget* viewer) {
  setContentsMargins(8, 6, 8, 0);
  setHandleWidth(6);
  setChildrenCollapsible(false);
  for (const auto& [part, name, stretch] :
       {std::tuple(setUp, tr("Set-up"), 0), {charts, tr("Charts"), 3}, {viewer, tr("Viewer"), 2}}) {
    QAction* action = shown_.at(count()) = new QAction(name, this);
    action->setObjectName(QString("show-part%1").arg(count()));
    action->setToolTip(tr("Show this part of the window, or put it away to make room."));
    action->setCheckable(true);
    action->setChecked(true);
    connect(action, &QAction::triggered, this, &Parts::follow);
    addWidget(part);
    setStretchFactor(count() - 1, stretch);
  }
}

void Parts::addTo(QMenu& menu) {
  QMenu* show = menu.addMenu(tr("Sho&w"));
  QMenu* fill = menu.addMenu(tr("Fill the Window w&ith"));
  for (int part = 0; part < count(); ++part) {
    show->addAction(shown_.at(part));
    fill->addAction(shown_.at(part)->text(), QKeySequence(Qt::Key_F6 + part), this,
                    [this, part] { fillWith(part); })
        ->setObjectName(QString("fill-part%1").arg(part));
  }
  menu.addAction(tr("Reset the &Layout"), this, &Parts::resetLayout)->setObjectName("reset-layout");
}

QWidget* Parts::makeSwitches() {
  auto* switches = new QWidget;
  auto* row = new QHBoxLayout(switches);
  row->setContentsMargins(0, 1, 8, 0);
  row->setSpacing(2);
  for (QAction* action : shown_) {
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName());
    button->setAutoRaise(true);
    row->addWidget(button);
  }
  return switches;
}

void Parts::resetLayout() {
  for (QAction* action : shown_) {
    action->setChecked(true);
  }
  follow();
}

void Parts::showSetUp() {
  if (!shown_.front()->isChecked()) {
    shown_.front()->trigger();
  }
}

void Parts::fitWithin(int pixels) {
  resetLayout();
  shown_.front()->setChecked(minimumSizeHint().width() <= pixels);
  follow();
  // It may have grown past the screen meanwhile.
  window()->layout()->activate();
  window()->resize(window()->size().boundedTo(screen()->size()));
}

// A second time, it brings the others back.
void Parts::fillWith(int part) {
  const bool fills =
      shown_.at(part)->isChecked() && std::ranges::count(shown_, true, &QAction::isChecked) == 1;
  for (const auto& action : shown_) {
    action->setChecked(fills || action == shown_.at(part));
  }
  follow();
}

void Parts::follow() {
  const bool any = std::ranges::any_of(shown_, &QAction::isChecked);
  for (int part = 0; part < count(); ++part) {
    shown_.at(part)->setChecked(!any || shown_.at(part)->isChecked());
    widget(part)->setVisible(shown_.at(part)->isChecked());
  }
  const int setUp = widget(0)->isHidden() ? 0 : widget(0)->minimumSizeHint().width();
  const int rest = width() - setUp;
  setSizes({setUp, widget(2)->isHidden() ? rest : rest * 3 / 5,
            widget(1)->isHidden() ? rest : rest * 2 / 5});
}

void Parts::showEvent(QShowEvent* /*event*/) {
  if (!std::exchange(laidOut_, true)) {
    follow();
    restoreState(Preferences().value("splitter").toByteArray());
  }
}

}  // namespace pfqi
