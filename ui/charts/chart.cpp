#include "ui/charts/chart.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QPainter>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QSvgGenerator>

#include "core/base/input_error.hpp"
#include "ui/document/write_file.hpp"
#include "ui/theme/themes.hpp"

namespace pfqi {

void Chart::save(const QString& path, std::span<const std::string> inputs) {
  const QString suffix = QFileInfo(path).suffix().toLower();
  const int dotsPerInch = logicalDpiX();
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  if (suffix == "png") {
    constexpr int sharpness = 3;  // About 300 dots an inch.
    QImage image(figureSize() * sharpness, QImage::Format_RGB32);
    image.setDevicePixelRatio(sharpness);
    paintOn(image);
    image.setDotsPerMeterX(sharpness * image.dotsPerMeterX());
    image.setDotsPerMeterY(sharpness * image.dotsPerMeterY());
    image.save(&buffer, "PNG");
  } else if (suffix == "svg") {
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setResolution(dotsPerInch);
    svg.setSize(figureSize());
    svg.setViewBox(QRect({}, figureSize()));
    svg.setTitle(accessibleName().toHtmlEscaped());
    svg.setDescription({});
    paintOn(svg);
    // A reader that lacks this machine's font would otherwise fall back on a serif.
    buffer.buffer() = QString(buffer.data())
                          .replace(QRegularExpression(R"(font-family="([^"]*))"),
                                   R"(font-family="\1, sans-serif)")
                          .toUtf8();
  } else if (suffix == "pdf") {
    QPdfWriter pdf(&buffer);
    pdf.setResolution(dotsPerInch);
    pdf.setPageSize(
        QPageSize{QSizeF(figureSize()) / dotsPerInch, QPageSize::Inch, {}, QPageSize::ExactMatch});
    pdf.setPageMargins({});
    pdf.setTitle(accessibleName());
    paintOn(pdf);
  } else {
    throw InputError("A chart is saved as .png, .svg or .pdf.");
  }
  writeFile(path, buffer.data(), inputs);
}

void Chart::paintFigure(QPainter& painter, const QPalette& paper) {
  setPalette(paper);
  render(&painter, {}, {}, {});
  setPalette({});
}

void Chart::paintOn(QPaintDevice& device) {
  QPainter painter(&device);
  painter.fillRect(QRect({}, figureSize()), Qt::white);
  painter.setFont(font());
  paintFigure(painter, paperPalette());
}

}  // namespace pfqi
