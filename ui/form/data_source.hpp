#pragma once

#include <QWidget>

#include "core/problem/subject.hpp"

class QLabel;
class QToolButton;

namespace pfqi {

/// Says where an experiment's data come from, with buttons to change that.
class DataSource : public QWidget {
  Q_OBJECT

 public:
  explicit DataSource(QWidget* parent = nullptr);

  void describe(const Subject& subject, const Experiment& experiment);

 Q_SIGNALS:
  void loadAsked();
  void studiesAsked();
  void reviewAsked();
  void startAsked();
  void clearAsked();

 private:
  QLabel* text_;
  QToolButton* load_;
  QToolButton* studies_;
  QToolButton* review_;
  QToolButton* start_;
  QToolButton* clear_;
};

}  // namespace pfqi
