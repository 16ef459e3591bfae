#pragma once

#include <QDialog>

#include "ui/charts/chart.hpp"

class QCheckBox;
class QLabel;
class QSpinBox;

namespace pfqi {

/// Sets a chart's size, font and dashes beside a preview. It remembers them for the next figure,
/// and deletes itself when closed.
class FigureDialog : public QDialog {
  Q_OBJECT

 public:
  /// The chart must outlive it.
  FigureDialog(Chart& chart, bool allPanels, QWidget* parent);

 Q_SIGNALS:
  /// The suffix is ".png", ".svg" or ".pdf".
  void chosen(const pfqi::FigureStyle& style, const QString& suffix);

 private:
  [[nodiscard]] FigureStyle style() const;
  void showPreview();
  void finish(const QString& suffix);

  Chart& chart_;
  QSpinBox* width_;
  QSpinBox* height_;
  QSpinBox* font_;
  QCheckBox* dashes_;
  QCheckBox* allPanels_;
  QLabel* preview_;
};

}  // namespace pfqi
