#pragma once

#include <QWidget>

class QPushButton;

namespace pfqi {

class Document;
class Notice;

/// The advice and its evidence, beneath any error and any notes on the open experiment.
class AdviceCard : public QWidget {
  Q_OBJECT

 public:
  explicit AdviceCard(const Document& document, QWidget* parent = nullptr);

 Q_SIGNALS:
  void deployAsked();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void makeRoom();
  void showAdvice();
  void showStatus();

  const Document& document_;
  Notice* error_;
  Notice* notes_;
  Notice* headline_;
  Notice* evidence_;
  QPushButton* deploy_;
};

}  // namespace pfqi
