#pragma once

#include <QWidget>

class QLabel;
class QListWidget;

namespace pfqi {

class Document;

/// The open experiments, each with what sets it apart. A click shows one, and a tick lays its
/// curves over those on show. It is hidden while there is only one.
class ExperimentList : public QWidget {
  Q_OBJECT

 public:
  explicit ExperimentList(Document& document, QWidget* parent = nullptr);

 private:
  void refresh();

  Document& document_;
  QListWidget* list_;
  QLabel* caption_;
};

}  // namespace pfqi
