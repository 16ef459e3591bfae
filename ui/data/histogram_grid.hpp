#pragma once

#include <vector>

#include "core/batch/profile.hpp"
#include "ui/charts/chart.hpp"

namespace pfqi {

/// Small histograms in as many columns as fit. Pointing at a bar reads it.
class HistogramGrid : public Chart {
  Q_OBJECT

 public:
  explicit HistogramGrid(QWidget* parent = nullptr);

  void setHistograms(std::vector<Histogram> histograms);
  [[nodiscard]] const std::vector<Histogram>& histograms() const { return histograms_; }

  [[nodiscard]] bool hasFigure() const override { return !histograms_.empty(); }
  [[nodiscard]] bool hasHeightForWidth() const override { return true; }
  [[nodiscard]] int heightForWidth(int width) const override;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] int columnsIn(int width) const;
  [[nodiscard]] int cellHeight() const;
  [[nodiscard]] QRect cellOf(std::size_t index) const;
  [[nodiscard]] QRectF barsOf(std::size_t index) const;
  void paintHistogram(QPainter& painter, std::size_t index) const;

  std::vector<Histogram> histograms_;
};

}  // namespace pfqi
