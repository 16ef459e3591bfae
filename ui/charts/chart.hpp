#pragma once

#include <span>
#include <string>

#include <QWidget>

namespace pfqi {

// In millimetres, and in points.
inline constexpr int smallestFigure = 40;
inline constexpr int largestFigure = 500;
inline constexpr int smallestFigureFont = 5;
inline constexpr int largestFigureFont = 36;

/// How a chart is set on paper.
struct FigureStyle {
  QSizeF millimetres{127, 87};
  double fontPoints = 10;
  bool dashes = false;     ///< Each curve has its own pattern, so that it can be told in greyscale.
  bool allPanels = false;  ///< With the charts that stand beside it, if it has any.
};

/// A widget that can also be saved as a figure.
class Chart : public QWidget {
  Q_OBJECT

 public:
  using QWidget::QWidget;

  /// Whether there is anything to save.
  [[nodiscard]] virtual bool hasFigure() const = 0;
  [[nodiscard]] virtual bool hasCurves() const { return false; }
  [[nodiscard]] virtual bool hasPanelsBeside() const { return false; }

  /// Dark on white, with so many pixels for each of the screen's.
  [[nodiscard]] QImage picture(const FigureStyle& style, double sharpness);
  /// Writes PNG, SVG or PDF, by the suffix, but not over one of `inputs`. Throws InputError.
  void save(const QString& path, std::span<const std::string> inputs,
            const FigureStyle& style = {});

 protected:
  /// In the painter's font. By default, as the widget looks, which must then keep no picture of its
  /// own.
  virtual void paintFigure(QPainter& painter, QSize size, const FigureStyle& style);

 private:
  [[nodiscard]] QSize sizeOf(const FigureStyle& style) const;
  void paintOn(QPaintDevice& device, const FigureStyle& style);
};

}  // namespace pfqi
