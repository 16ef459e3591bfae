#include "ui/results/advice_card.hpp"

#include <algorithm>

#include <QApplication>
#include <QPushButton>
#include <QVBoxLayout>

#include "core/results/advice_text.hpp"
#include "ui/document/document.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/theme/text_size.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int notesInView = 3;
/// In characters. Nearly every piece of evidence is shorter.
constexpr int usualEvidence = 280;
/// A log can be unproven, and then the evidence also says what to record next.
constexpr int logEvidence = 380;

Notice::Tone toneOf(const Summary& summary) {
  if (!summary.advice || summary.provisional) {
    return Notice::Tone::Neutral;
  }
  switch (summary.advice->verdict) {
    case Verdict::Adopt:
      return Notice::Tone::Highlight;
    case Verdict::Keep:
      return Notice::Tone::Warning;
    case Verdict::Unproven:
      return Notice::Tone::Doubt;
    case Verdict::Unchecked:
      break;
  }
  return summary.betterChoice ? Notice::Tone::Warning : Notice::Tone::Neutral;
}

/// The headline, and what stands beneath it.
std::pair<QString, QString> textOf(const OpenExperiment& shown, bool training) {
  if (shown.summary.advice) {
    const AdviceText text = adviceText(shown.problem, *shown.results, shown.summary);
    return {displayText(text.headline),
            unbroken(displayText(text.evidence + ' ' + text.aside).trimmed())};
  }
  if (training && shown.problem.awaitedTwins) {
    return {AdviceCard::tr("Fitting the twin…"),
            AdviceCard::tr("It is a simulator learned from the data, in which the policies will be "
                           "played and judged.")};
  }
  if (training) {
    return {AdviceCard::tr("Learning…"),
            AdviceCard::tr("The first advice follows once every k has a point.")};
  }
  if (shown.state != Document::State::Empty) {
    return {AdviceCard::tr("No advice"),
            AdviceCard::tr("Training ended before every k had a point.")};
  }
  if (shown.problem.model) {
    return {AdviceCard::tr("Do options speed up planning?"),
            AdviceCard::tr(
                "Press Run to plan with each set of them, and with the primitive actions alone.")};
  }
  return {AdviceCard::tr("How often should the controller act?"),
          AdviceCard::tr("Press Run to learn a policy for each persistence k, the number of steps "
                         "that an action is held, and compare them.")};
}

}  // namespace

AdviceCard::AdviceCard(const Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      error_(new Notice(Notice::Tone::Error)),
      notes_(new Notice(Notice::Tone::Warning)),
      headline_(new Notice(Notice::Tone::Neutral)),
      evidence_(new Notice(Notice::Tone::Neutral)),
      deploy_(new QPushButton(tr("Deploy…"))) {
  error_->setObjectName("error");
  notes_->setObjectName("notes");
  headline_->setObjectName("advice");
  followTextSize(this, [this] { headline_->setFont(boldFont(largeFont(QApplication::font()))); });
  headline_->setContentsMargins(10, 6, 8, 0);
  evidence_->setObjectName("evidence");
  evidence_->setAlignment(Qt::AlignTop);
  evidence_->setContentsMargins(10, 2, 8, 5);

  deploy_->setObjectName("go-deploy");
  deploy_->setToolTip(
      tr("Shrink the advised policy to a few rules, for a microcontroller or a PLC."));
  connect(deploy_, &QPushButton::clicked, this, &AdviceCard::deployAsked);
  // It lies on the card, beside the headline, and changes no height.
  deploy_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
  auto* corner = new QHBoxLayout;
  corner->setContentsMargins(0, 2, 4, 0);
  corner->addStretch();
  corner->addWidget(deploy_);

  auto* card = new QGridLayout;
  card->setSpacing(0);
  card->addWidget(headline_, 0, 0);
  card->addLayout(corner, 0, 0);
  card->addWidget(evidence_, 1, 0);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(error_);
  column->addWidget(notes_);
  column->addLayout(card);
  connect(&document, &Document::statusChanged, this, &AdviceCard::showStatus);
  showStatus();
}

void AdviceCard::resizeEvent(QResizeEvent* /*event*/) {
  makeRoom();
}

// The room does not depend on the words, so that the charts keep their size as those change.
void AdviceCard::makeRoom() {
  const int length = document_.shown().problem.subject.data().log ? logEvidence : usualEvidence;
  const QFontMetrics text = evidence_->fontMetrics();
  const QMargins margins = evidence_->contentsMargins();
  const int needed = length * text.averageCharWidth() / std::max(width(), 1) + 1;
  evidence_->setMinimumHeight(std::clamp(needed, 2, 5) * text.lineSpacing() + margins.top() +
                              margins.bottom() + 1);
}

void AdviceCard::showAdvice() {
  const OpenExperiment& shown = document_.shown();
  const auto [headline, evidence] = textOf(shown, &shown == document_.inTraining());
  makeRoom();
  headline_->setMessage(headline);
  evidence_->setMessage(evidence);
  const std::optional<Advice>& advice = shown.summary.advice;
  deploy_->setVisible(advice && advice->favoursChoice() && !shown.summary.provisional &&
                      !shown.problem.model);
  headline_->setContentsMargins(10, 6, 8 + (deploy_->isHidden() ? 0 : deploy_->sizeHint().width()),
                                0);
  for (Notice* part : {headline_, evidence_}) {
    part->setTone(toneOf(shown.summary));
  }
}

void AdviceCard::showStatus() {
  const QStringList& notes = document_.shown().notes;
  QStringList shown = notes.mid(0, notesInView);
  if (notes.size() > notesInView) {
    shown << tr("Point here to read all %1 notes.").arg(notes.size());
  }
  notes_->setMessage(shown.join('\n'));
  notes_->setToolTip(plainToolTip(notes.join('\n')));
  error_->setMessage(document_.shown().error);
  showAdvice();
}

}  // namespace pfqi
