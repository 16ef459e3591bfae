#include "ui/results/verdict.hpp"

#include <QVBoxLayout>

#include "ui/document/document.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int notesInView = 3;

}  // namespace

Verdict::Verdict(const Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      error_(new Notice(Notice::Tone::Error)),
      notes_(new Notice(Notice::Tone::Warning)),
      recommendation_(new Notice(Notice::Tone::Neutral)) {
  error_->setObjectName("error");
  notes_->setObjectName("notes");
  recommendation_->setObjectName("recommendation");
  const QFont large = largeFont(font());
  recommendation_->setFont(large);
  // Room for two lines, so that the charts keep their size as the sentence changes.
  recommendation_->setMinimumHeight(2 * QFontMetrics(large).lineSpacing() + 14);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  for (Notice* notice : {error_, notes_, recommendation_}) {
    column->addWidget(notice);
  }
  connect(&document, &Document::statusChanged, this, &Verdict::showStatus);
  showStatus();
}

void Verdict::showRecommendation() {
  const OpenExperiment& shown = document_.shown();
  const auto& recommendation = shown.summary.recommendation;
  recommendation_->setTone(!recommendation || recommendation->provisional ? Notice::Tone::Neutral
                           : recommendation->betterArm                    ? Notice::Tone::Warning
                                                       : Notice::Tone::Highlight);
  if (recommendation) {
    // No line may end between a mean and its interval.
    recommendation_->setMessage(displayText(verdictText(shown.summary, *shown.results, shown.task))
                                    .replace(" ± ", "\u00a0±\u00a0"));
  } else if (shown.state == Document::State::Empty &&
             shown.experiment().algorithm == Algorithm::Ofvi) {
    recommendation_->setMessage(
        tr("Do options speed up planning? Press Run to plan with each set of them, and with the "
           "primitive actions alone."));
  } else if (shown.state == Document::State::Empty) {
    recommendation_->setMessage(
        tr("How often should the controller act? Press Run to learn a policy for each "
           "persistence k, the number of steps that an action is held, and compare them."));
  } else if (&shown == document_.inTraining()) {
    recommendation_->setMessage(tr("A first recommendation follows once every k has a point."));
  } else {
    recommendation_->setMessage(
        tr("No recommendation: training ended before every k had a point."));
  }
}

void Verdict::showStatus() {
  const QStringList& notes = document_.shown().notes;
  QStringList shown = notes.mid(0, notesInView);
  if (notes.size() > notesInView) {
    shown << tr("Point here to read all %1 notes.").arg(notes.size());
  }
  notes_->setMessage(shown.join('\n'));
  notes_->setToolTip(plainToolTip(notes.join('\n')));
  error_->setMessage(document_.shown().error);
  showRecommendation();
}

}  // namespace pfqi
