#include "ui/widgets/notice.hpp"

#include <QPainter>

#include "ui/widgets/shades.hpp"

namespace pfqi {

Notice::Notice(Tone tone, QWidget* parent) : QLabel(parent), tone_(tone) {
  setTextFormat(Qt::PlainText);
  setTextInteractionFlags(Qt::TextSelectableByMouse);
  setWordWrap(true);
  setContentsMargins(10, 5, 8, 5);
  hide();
}

void Notice::setMessage(const QString& message) {
  setText(message);
  setVisible(!message.isEmpty());
}

void Notice::setTone(Tone tone) {
  if (std::exchange(tone_, tone) != tone) {
    update();
  }
}

QColor Notice::tint() const {
  switch (tone_) {
    case Tone::Highlight:
      return palette().color(QPalette::Active, QPalette::Highlight);
    case Tone::Doubt:
      return {160, 90, 200};
    case Tone::Warning:
      return {230, 159, 0};
    case Tone::Error:
      return {225, 60, 50};
    case Tone::Neutral:
      break;
  }
  return Qt::gray;
}

void Notice::paintEvent(QPaintEvent* event) {
  {
    QPainter painter(this);
    painter.fillRect(rect(), faded(tint(), 0.16F));
    painter.fillRect(0, 0, 3, height(), tint());
  }
  QLabel::paintEvent(event);
}

}  // namespace pfqi
