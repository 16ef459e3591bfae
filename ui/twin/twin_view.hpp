#pragma once

#include <QScrollArea>

class QBoxLayout;
class QComboBox;
class QLabel;

namespace pfqi {

class CurveChart;
class Document;
class Notice;
class SpreadTable;

/// The evidence on whether to believe the twin of the experiment on show.
class TwinView : public QScrollArea {
  Q_OBJECT

 public:
  explicit TwinView(const Document& document, QWidget* parent = nullptr);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  QLayout* makeChoosers();
  void showProblem();
  void showSummary();
  void showStatus();
  void showCharts();

  const Document& document_;
  QLabel* empty_;
  QWidget* evidence_;
  Notice* lines_;
  SpreadTable* losses_;
  QComboBox* value_;
  QComboBox* stretch_;
  QBoxLayout* charts_;
  CurveChart* stretchChart_;
  CurveChart* responseChart_;
  SpreadTable* errors_;
};

}  // namespace pfqi
