#pragma once

#include <QWheelEvent>

namespace pfqi {

/// An editor that leaves the wheel to the form, so that scrolling the form never changes a value.
template <class Editor>
class WithoutWheel : public Editor {
 public:
  WithoutWheel() { this->setFocusPolicy(Qt::StrongFocus); }

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace pfqi
