#pragma once

#include <QWidget>

class QPushButton;

namespace pfqi {

class Document;
class ExperimentForm;
class Notice;

/// Run, Pause and Stop, each enabled when it has something to do.
class RunControls : public QWidget {
  Q_OBJECT

 public:
  RunControls(Document& document, const ExperimentForm& form, QWidget* parent = nullptr);

 private:
  void run();
  void togglePause();
  void refresh();

  Document& document_;
  const ExperimentForm& form_;
  Notice* obstacle_;
  QPushButton* run_;
  QPushButton* pause_;
  QPushButton* stop_;
};

}  // namespace pfqi
