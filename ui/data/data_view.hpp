#pragma once

#include <optional>

#include <QScrollArea>

#include "core/problem/problem.hpp"
#include "ui/document/background_jobs.hpp"

class QLabel;

namespace pfqi {

class HistogramGrid;
class Notice;

/// What an experiment learns from: its log, or its first run's batch. It does its work on another
/// thread, and only once it is on show.
class DataView : public QScrollArea {
  Q_OBJECT

 public:
  explicit DataView(QWidget* parent = nullptr);

  void setProblem(const Problem& problem);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  void profile();

  std::optional<Problem> problem_;
  bool stale_ = false;

  QLabel* counts_;
  Notice* behaviour_;
  Notice* findings_;
  HistogramGrid* grid_;
  LatestJob job_;
};

}  // namespace pfqi
