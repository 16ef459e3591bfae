#pragma once

#include <QLabel>

namespace pfqi {

/// Plain text on a tinted card. It is hidden while it has nothing to say.
class Notice : public QLabel {
  Q_OBJECT

 public:
  enum class Tone { Neutral, Highlight, Doubt, Warning, Error };

  explicit Notice(Tone tone, QWidget* parent = nullptr);

  void setMessage(const QString& message);
  void setTone(Tone tone);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  [[nodiscard]] QColor tint() const;

  Tone tone_;
};

}  // namespace pfqi
