#include "ui/widgets/flow_layout.hpp"

#include <algorithm>

namespace pfqi {

FlowLayout::FlowLayout(Widths widths) : widths_(widths) {
  setContentsMargins({});
  setSpacing(4);
}

FlowLayout::~FlowLayout() {
  qDeleteAll(items_);
}

QLayoutItem* FlowLayout::takeAt(int index) {
  return index < items_.size() ? items_.takeAt(index) : nullptr;
}

QList<QRect> FlowLayout::places(int width) const {
  const int line = width + spacing();
  const int columns = std::max(1, line / (sizeHint().width() + spacing()));
  const QSize cell(line / columns - spacing(), sizeHint().height());
  QList<QRect> result;
  QPoint next;
  for (const QLayoutItem* item : items_) {
    const QSize size = widths_ == Widths::Equal ? cell : item->sizeHint();
    if (next.x() > 0 && next.x() + size.width() > width) {
      next = {0, next.y() + result.last().height() + spacing()};
    }
    result.append({next, size});
    next.rx() += size.width() + spacing();
  }
  return result;
}

int FlowLayout::heightForWidth(int width) const {
  return items_.empty() ? 0 : places(width).last().bottom() + 1;
}

QSize FlowLayout::sizeHint() const {
  QSize largest(0, 0);
  for (const QLayoutItem* item : items_) {
    largest = largest.expandedTo(item->sizeHint());
  }
  return largest;
}

void FlowLayout::setGeometry(const QRect& area) {
  QLayout::setGeometry(area);
  const QList<QRect> rects = places(area.width());
  for (int index = 0; index < count(); ++index) {
    items_[index]->setGeometry(rects[index].translated(area.topLeft()));
  }
}

}  // namespace pfqi
