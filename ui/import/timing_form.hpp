#pragma once

#include <array>

#include <QWidget>

#include "core/experiment/experiment.hpp"

class QBoxLayout;
class QLabel;

namespace pfqi {

class SettingField;

/// A log's time step and discount, which follow the log until the user types their own, and how far
/// ahead they look.
class TimingForm : public QWidget {
  Q_OBJECT

 public:
  TimingForm();

  /// The owner puts them in column().
  [[nodiscard]] std::array<SettingField*, 2> fields() const { return {step_, discount_}; }
  [[nodiscard]] QBoxLayout* column() const { return column_; }

  /// Notes an edit of any field. If one of its own was emptied, the draft forgets what was typed
  /// there, and this is true.
  bool leavesToTheLog(const SettingField& field, Experiment& draft);
  /// Shows the timing that a run would have. `logStep` is what the log's times tell, or 0.
  void describe(const Timing& timing, double logStep, Experiment& draft);

 private:
  SettingField* step_;
  SettingField* discount_;
  QBoxLayout* column_;
  QLabel* lookAhead_;
  bool stepTyped_ = false;
  bool discountTyped_ = false;
};

}  // namespace pfqi
