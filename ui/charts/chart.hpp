#pragma once

#include <span>
#include <string>

#include <QWidget>

namespace pfqi {

/// A widget that can also be saved as a figure.
class Chart : public QWidget {
  Q_OBJECT

 public:
  using QWidget::QWidget;

  /// Whether there is anything to save.
  [[nodiscard]] virtual bool hasFigure() const = 0;
  /// Writes PNG, SVG or PDF, by the suffix, dark on white, but not over one of `inputs`. Throws
  /// InputError.
  void save(const QString& path, std::span<const std::string> inputs);

 protected:
  [[nodiscard]] virtual QSize figureSize() const { return size(); }
  /// By default, as the widget looks, which must then keep no picture of its own.
  virtual void paintFigure(QPainter& painter, const QPalette& paper);

 private:
  void paintOn(QPaintDevice& device);
};

}  // namespace pfqi
