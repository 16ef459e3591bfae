#include "ui/results/verdict.hpp"

#include <QVBoxLayout>

#include "ui/document/document.hpp"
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
  QFont large = font();
  large.setPointSizeF(1.15 * fontInfo().pointSizeF());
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
  const auto& recommendation = document_.summary().recommendation;
  recommendation_->setTone(recommendation && !recommendation->provisional ? Notice::Tone::Highlight
                                                                          : Notice::Tone::Neutral);
  if (recommendation) {
    recommendation_->setMessage(
        displayText(recommendationText(*recommendation, document_.results(), document_.task()) +
                    baselineText(document_.summary())));
  } else if (document_.state() == Document::State::Empty) {
    recommendation_->setMessage(
        tr("How often should the controller act? Press Run to learn a policy for each "
           "persistence k, the number of steps that an action is held, and compare them."));
  } else if (document_.isTraining()) {
    recommendation_->setMessage(tr("A first recommendation follows once every k has a point."));
  } else {
    recommendation_->setMessage(
        tr("No recommendation: training ended before every k had a point."));
  }
}

void Verdict::showStatus() {
  const QStringList& notes = document_.notes();
  QStringList shown = notes.mid(0, notesInView);
  if (notes.size() > notesInView) {
    shown << tr("Point here to read all %1 notes.").arg(notes.size());
  }
  notes_->setMessage(shown.join('\n'));
  notes_->setToolTip(plainToolTip(notes.join('\n')));
  error_->setMessage(document_.error());
  showRecommendation();
}

}  // namespace pfqi
