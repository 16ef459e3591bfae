#pragma once

#include <QStringList>
#include <QWidget>

namespace pfqi {

class Document;

/// Remembers which open experiments have never been saved by name, and at the next start offers
/// them back. It is hidden while it has nothing to offer.
class UnsavedOffer : public QWidget {
  Q_OBJECT

 public:
  explicit UnsavedOffer(Document& document, QWidget* parent = nullptr);

 private:
  void answer(bool reopen);
  void remember();

  Document& document_;
  QStringList offered_;
  QStringList remembered_;
};

}  // namespace pfqi
