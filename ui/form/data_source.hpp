#pragma once

#include <QWidget>

#include "core/task/task.hpp"

class QLabel;
class QToolButton;

namespace pfqi {

/// Says where an experiment's data come from, with buttons to change that.
class DataSource : public QWidget {
  Q_OBJECT

 public:
  explicit DataSource(QWidget* parent = nullptr);

  void describe(const Task& task, const Inputs& inputs);

 Q_SIGNALS:
  void loadAsked();
  void studiesAsked();
  void reviewAsked();
  void clearAsked();

 private:
  QLabel* text_;
  QToolButton* load_;
  QToolButton* studies_;
  QToolButton* review_;
  QToolButton* clear_;
};

}  // namespace pfqi
