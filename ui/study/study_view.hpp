#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <QWidget>

#include "core/results/figure.hpp"
#include "ui/document/background_jobs.hpp"

class QComboBox;
class QLabel;
class QStackedWidget;

namespace pfqi {

class CurveChart;
class PairMap;
class SpreadTable;

/// The final results as figures, one at a time. It does its work only while it is on show.
class StudyView : public QWidget {
  Q_OBJECT

 public:
  explicit StudyView(QWidget* parent = nullptr);

  void setResults(const Problem& problem, std::shared_ptr<const Results> results);
  void setSummary(const Summary& summary);

 Q_SIGNALS:
  void choiceClicked(pfqi::Choice choice);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void refresh();
  void showChosen();
  [[nodiscard]] QString emptyText() const;

  std::optional<Problem> problem_;
  std::shared_ptr<const Results> results_;
  Summary summary_;
  bool solved_ = false;  ///< Or being solved.
  std::vector<ExactPersistence> exact_;
  std::vector<Figure> figures_;
  QString wanted_;  ///< The key that the user chose.

  QComboBox* chooser_;
  QStackedWidget* pages_;
  QLabel* empty_;
  PairMap* pairs_;
  CurveChart* chart_;
  SpreadTable* numbers_;
  QLabel* help_;
  LatestJob solving_;
};

}  // namespace pfqi
