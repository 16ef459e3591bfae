#pragma once

#include <QWidget>

class QMenu;
class QPushButton;

namespace pfqi {

class Document;
class ExperimentForm;
class Notice;

/// Run, Pause and Stop, each enabled when it has something to do. Run goes on with the experiment
/// on show wherever that gives the form's numbers sooner.
class RunControls : public QWidget {
  Q_OBJECT

 public:
  RunControls(Document& document, const ExperimentForm& form, QWidget* parent = nullptr);

  /// The same commands with their keys, and the others on an experiment.
  [[nodiscard]] QMenu* menu() const { return menu_; }
  /// Does nothing unless the button would.
  void run();

 Q_SIGNALS:
  void copied();

 private:
  QAction* addCommand(const char* name, const QString& text, const QKeySequence& keys,
                      const std::function<void()>& effect);
  QPushButton* makeButton(const char* name, QAction* command);
  void copyCommandLine();
  void refresh();

  Document& document_;
  const ExperimentForm& form_;
  Notice* obstacle_;
  QMenu* menu_;
  QAction* run_;
  QAction* runAfresh_;
  QAction* resume_;
  QAction* pause_;
  QAction* stop_;
  QAction* copy_ = nullptr;
};

}  // namespace pfqi
