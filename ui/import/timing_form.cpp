#include "ui/import/timing_form.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QLineEdit>

#include "core/base/text.hpp"
#include "core/problem/subject.hpp"
#include "ui/form/setting_field.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

/// To two figures: "50 minutes".
QString roughTime(double seconds) {
  const auto in = [seconds](double unit) {
    return QString::number(QString::number(seconds / unit, 'g', 2).toDouble());
  };
  if (seconds >= 2 * 86'400) {
    return TimingForm::tr("%1 days").arg(in(86'400));
  }
  if (seconds >= 2 * 3600) {
    return TimingForm::tr("%1 hours").arg(in(3600));
  }
  return seconds >= 120 ? TimingForm::tr("%1 minutes").arg(in(60))
                        : TimingForm::tr("%1 seconds").arg(in(1));
}

/// A field that the user has just emptied stays so, for them to type in.
void suggest(SettingField& field, const Experiment& experiment) {
  const QString text = QString::fromStdString(field.setting().text(experiment));
  auto* line = field.findChild<QLineEdit*>();
  line->setPlaceholderText(text);
  if (!line->hasFocus() || !line->text().isEmpty()) {
    field.setText(text);
  }
}

}  // namespace

TimingForm::TimingForm()
    : step_(makeSettingField(findSetting("step-seconds"))),
      discount_(makeSettingField(findSetting("gamma"))),
      column_(new QVBoxLayout),
      lookAhead_(makePlainLabel()) {
  lookAhead_->setObjectName("look-ahead");
  lookAhead_->setAlignment(Qt::AlignRight);
  lookAhead_->setToolTip(
      plainToolTip(tr("A reward this far off counts for a twentieth. It should be longer than the "
                      "plant takes to respond. Empty the discount to have it suggested again.")));
  auto* rows = new QVBoxLayout(this);
  rows->setContentsMargins({});
  rows->addLayout(column_);
  rows->addWidget(lookAhead_);
}

bool TimingForm::leavesToTheLog(const SettingField& field, Experiment& draft) {
  if (&field != step_ && &field != discount_) {
    return false;
  }
  const bool empty = field.text().trimmed().isEmpty();
  (&field == step_ ? stepTyped_ : discountTyped_) = !empty;
  if (empty) {
    field.setting().assign(draft, field.setting().text(Experiment()));
  }
  return empty;
}

void TimingForm::describe(const Timing& timing, double logStep, Experiment& draft) {
  // Under review, a step that came from the times goes on following them.
  if (!stepTyped_ && draft.timing.stepSeconds == logStep) {
    draft.timing.stepSeconds = 0;
  }
  Experiment shown;
  shown.timing.gamma = QString::number(timing.gamma, 'g', 6).toDouble();  // Only to be read.
  shown.timing.stepSeconds = timing.stepSeconds > 0 ? timing.stepSeconds : logStep;
  if (!stepTyped_) {
    suggest(*step_, shown);
  }
  if (!discountTyped_) {
    suggest(*discount_, shown);
  }
  const int steps = lookAhead(timing.gamma);
  const double step = shown.timing.stepSeconds;
  lookAhead_->setText(tr("The policy looks about %1 ahead.")
                          .arg(step > 0 ? roughTime(steps * step)
                                        : QString::fromStdString(counted(steps, "step"))));
}

}  // namespace pfqi
