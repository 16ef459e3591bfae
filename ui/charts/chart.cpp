#include "ui/charts/chart.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/base/input_error.hpp"
#include "ui/document/write_file.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/theme/themes.hpp"

namespace pfqi {

void Chart::save(const QString& path, std::span<const std::string> inputs,
                 const FigureStyle& style) {
  const QString suffix = QFileInfo(path).suffix().toLower();
  const int dotsPerInch = logicalDpiX();
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  if (suffix == "png") {
    const double sharpness = 300.0 / dotsPerInch;
    QImage image = picture(style, sharpness);
    image.setDotsPerMeterX(qRound(300 / 0.0254));
    image.setDotsPerMeterY(image.dotsPerMeterX());
    image.save(&buffer, "PNG");
  } else if (suffix == "svg") {
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(dotsPerInch);
    svg.setSize(sizeOf(style));
    svg.setViewBox(QRect({}, sizeOf(style)));
    svg.setTitle(accessibleName().toHtmlEscaped());
    svg.setDescription({});
    paintOn(svg, style);
    // A reader that lacks this machine's font would otherwise fall back on a serif.
    buffer.buffer() = QString(buffer.data())
                          .replace(QRegularExpression(R"(font-family="([^"]*))"),
                                   R"(font-family="\1, sans-serif)")
                          .toUtf8();
  } else if (suffix == "pdf") {
    QPdfWriter pdf(&buffer);
    pdf.setResolution(dotsPerInch);
    pdf.setPageSize(
        QPageSize{QSizeF(sizeOf(style)) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch});
    pdf.setPageMargins({});
    pdf.setTitle(accessibleName());
    paintOn(pdf, style);
  } else {
    throw InputError("A chart is saved as .png, .svg or .pdf.");
  }
  writeFile(path, buffer.data(), inputs);
}

QImage Chart::picture(const FigureStyle& style, double sharpness) {
  QImage image(sizeOf(style) * sharpness, QImage::Format_RGB32);
  image.setDevicePixelRatio(sharpness);
  image.fill(Qt::white);
  paintOn(image, style);
  return image;
}

void Chart::paintFigure(QPainter& painter, QSize size, const FigureStyle& /*style*/) {
  const QRect place = geometry();
  setPalette(paperPalette());
  setFont(painter.font());
  resize(size);
  render(&painter, {}, {}, {});
  setGeometry(place);
  setFont({});
  setPalette({});
}

QSize Chart::sizeOf(const FigureStyle& style) const {
  return (style.millimetres * logicalDpiX() / 25.4).toSize();
}

void Chart::paintOn(QPaintDevice& device, const FigureStyle& style) {
  QPainter painter(&device);
  painter.fillRect(QRect({}, sizeOf(style)), Qt::white);
  // Nearly all of a chart's text is in the caption's size.
  QFont text = font();
  text.setPointSizeF(style.fontPoints / captionShare);
  painter.setFont(text);
  paintFigure(painter, sizeOf(style), style);
}

}  // namespace pfqi
