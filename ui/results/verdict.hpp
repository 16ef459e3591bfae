#pragma once

#include <QWidget>

namespace pfqi {

class Document;
class Notice;

/// The recommendation in a sentence, beneath any error and any notes on the open experiment.
class Verdict : public QWidget {
  Q_OBJECT

 public:
  explicit Verdict(const Document& document, QWidget* parent = nullptr);

 private:
  void showRecommendation();
  void showStatus();

  const Document& document_;
  Notice* error_;
  Notice* notes_;
  Notice* recommendation_;
};

}  // namespace pfqi
