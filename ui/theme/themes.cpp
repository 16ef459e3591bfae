#include "ui/theme/themes.hpp"

#include <QApplication>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

#include "resources/icon.hpp"
#include "ui/theme/colors.hpp"

namespace pfqi {
namespace {

QPalette paletteOf(const QColor& window, const QColor& base, const QColor& text) {
  QPalette palette(mix(window, text, 0.04), window);
  palette.setColor(QPalette::Base, base);
  palette.setColor(QPalette::AlternateBase, mix(base, text, 0.04));
  palette.setColor(QPalette::ToolTipBase, base);
  palette.setColor(QPalette::PlaceholderText, mix(base, text, 0.5));
  palette.setColor(QPalette::Highlight, 0x308cc6);
  palette.setColor(QPalette::Link, mix(QColor(0x1a7fd4), text, 0.3));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, text);
    palette.setColor(QPalette::Disabled, role, mix(window, text, 0.4));
  }
  return palette;
}

/// Fusion outlines a check box, and the focus, in dark shades that are lost on a dark window.
class VisibleBoxes : public QProxyStyle {
 public:
  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    const bool focus =
        element == PE_FrameFocusRect && option->state.testFlag(State_KeyboardFocusChange);
    if (element == PE_IndicatorCheckBox || focus) {
      painter->save();
      painter->setPen(
          option->palette.color(focus ? QPalette::WindowText : QPalette::PlaceholderText));
      painter->setBrush(Qt::NoBrush);
      painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
      painter->restore();
    }
  }
};

}  // namespace

void applyTheme(Theme theme) {
  // A palette with nothing set leaves every colour to the system.
  QPalette palette;
  palette.setResolveMask(0);
  if (theme == Theme::Light) {
    palette = paletteOf(0xefefef, Qt::white, Qt::black);
  } else if (theme == Theme::Dark) {
    palette = paletteOf(0x2d3035, 0x1f2226, 0xe8eaed);
  }
  if (theme == Theme::Dark && dynamic_cast<VisibleBoxes*>(QApplication::style()) == nullptr) {
    QApplication::setStyle(new VisibleBoxes);
  }
  QApplication::setPalette(palette);
}

QPalette paperPalette() {
  return paletteOf(Qt::white, Qt::white, Qt::black);
}

QIcon applicationIcon() {
  QSvgRenderer drawing(QByteArray(resources::icon.data(), std::ssize(resources::icon)));
  QIcon icon;
  for (const int side : {16, 32, 64, 128}) {
    QPixmap picture(side, side);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    drawing.render(&painter);
    painter.end();
    icon.addPixmap(picture);
  }
  return icon;
}

}  // namespace pfqi
