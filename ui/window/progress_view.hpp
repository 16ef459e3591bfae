#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;

namespace pfqi {

class Document;
struct OpenExperiment;

/// The status line: how far the training is, or how it ended and where its result is kept.
class ProgressView : public QWidget {
  Q_OBJECT

 public:
  explicit ProgressView(const Document& document, QWidget* parent = nullptr);

 private:
  void refresh();
  /// The experiment in training, or else the one on show.
  [[nodiscard]] const OpenExperiment& reported() const;
  [[nodiscard]] QString statusText() const;
  [[nodiscard]] QString whereKept() const;

  const Document& document_;
  QProgressBar* bar_;
  QLabel* status_;
};

}  // namespace pfqi
