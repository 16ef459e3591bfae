#include "ui/deploy/deploy_view.hpp"

#include <QApplication>
#include <QBoxLayout>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QStackedLayout>

#include "core/base/text.hpp"
#include "core/shrink/shrink_report.hpp"
#include "ui/charts/curve_chart.hpp"
#include "ui/document/document.hpp"
#include "ui/document/job_progress.hpp"
#include "ui/results/spread_table.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/theme/text_size.hpp"
#include "ui/widgets/notice.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {

DeployView::DeployView(const Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      pages_(new QStackedLayout(this)),
      message_(makePlainLabel()),
      start_(new QPushButton(tr("Shrink the best candidate"))),
      progress_(new JobProgress),
      evidence_(new Notice(Notice::Tone::Neutral)),
      chart_(new CurveChart),
      sizes_(new SpreadTable),
      rules_(new QPlainTextEdit) {
  setObjectName("deploy");
  pages_->addWidget(makeWaitingPage());
  pages_->addWidget(makeTreesPage());
  connect(&document, &Document::statusChanged, this, &DeployView::refresh);
  refresh();
}

QWidget* DeployView::makeWaitingPage() {
  message_->setObjectName("deploy-message");
  message_->setAlignment(Qt::AlignCenter);
  start_->setObjectName("shrink");
  connect(start_, &QPushButton::clicked, this, &DeployView::start);
  connect(progress_, &JobProgress::failed, this, &DeployView::giveUp);
  connect(progress_, &JobProgress::stopped, this, [this] { giveUp(tr("Shrinking was stopped.")); });

  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(40, 6, 40, 6);
  column->addStretch();
  column->addWidget(message_);
  column->addWidget(start_, 0, Qt::AlignHCenter);
  column->addWidget(progress_);
  column->addStretch();
  return page;
}

QWidget* DeployView::makeTreesPage() {
  evidence_->setObjectName("deploy-evidence");
  sizes_->setObjectName("sizes");
  sizes_->setAccessibleName(tr("The sizes of the small tree"));
  sizes_->setSelectionMode(QAbstractItemView::SingleSelection);
  sizes_->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Ignored);
  followTextSize(this, [this] { fitSizes(); });
  connect(sizes_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
          &DeployView::showSize);
  rules_->setObjectName("rules");
  rules_->setAccessibleName(tr("The tree's rules"));
  rules_->setReadOnly(true);
  followTextSize(
      this, [this] { rules_->setTabStopDistance(fontMetrics().horizontalAdvance("100.0%  ")); });
  rules_->setMinimumHeight(3 * fontMetrics().height());
  rules_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

  auto* upper = new QHBoxLayout;
  upper->addWidget(chart_, 1);
  upper->addWidget(sizes_);
  auto* buttons = new QHBoxLayout;
  QLabel* caption = makePlainLabel(tr("The rules, with the share of the time that each decides:"));
  followTextSize(caption, [caption] { caption->setFont(captionFont(QApplication::font())); });
  buttons->addWidget(caption, 1);
  for (const ExportFormat& format : exportFormats) {
    if (!format.isSmall()) {
      continue;
    }
    auto* button = new QPushButton(format.kind == ExportKind::C ? tr("Export C…")
                                                                : tr("Export Structured Text…"));
    button->setObjectName("export" + displayText(format.suffix));
    button->setToolTip(format.kind == ExportKind::C
                           ? tr("One C99 header, for a microcontroller or an Arduino.")
                           : tr("One function block of IEC 61131-3, for a PLC."));
    connect(button, &QPushButton::clicked, this, [this, &format] {
      Q_EMIT exportAsked(format, shrinking_,
                         shrinking_->sizes[sizes_->currentIndex().row()].tree->leaves());
    });
    buttons->addWidget(button);
  }

  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(6, 6, 6, 6);
  column->addWidget(evidence_);
  column->addLayout(upper, 3);
  column->addLayout(buttons);
  column->addWidget(rules_, 2);
  return page;
}

void DeployView::showEvent(QShowEvent* /*event*/) {
  refresh();
}

std::optional<DeployView::Teacher> DeployView::teacherOnShow() const {
  const OpenExperiment& shown = document_.shown();
  const std::optional<Advice>& advice = shown.summary.advice;
  if (&shown == document_.inTraining() || shown.problem.model || !advice ||
      shown.summary.provisional || !shown.policies.contains(advice->choice.arm)) {
    return std::nullopt;
  }
  return Teacher{advice->choice, shown.policies.at(advice->choice.arm).q};
}

QString DeployView::waitingText() const {
  const OpenExperiment& shown = document_.shown();
  const QString purpose =
      tr("Here the advised policy is shrunk to a few rules that people can read, and that fit on a "
         "microcontroller or a PLC.\n\n");
  if (shown.problem.model) {
    return purpose + tr("An OFVI policy cannot be: it simulates its options at every decision.");
  }
  if (!teacher_) {
    return purpose + (&shown == document_.inTraining()
                          ? tr("It starts when the training has ended with a verdict.")
                      : shown.state == Document::State::Empty ? tr("Press Run to learn one.")
                      : shown.isFinished()                    ? tr("The policy is being read…")
                                           : tr("That needs a verdict. Resume the training."));
  }
  return purpose + (shown.summary.advice.value().favoursChoice()
                        ? QString()
                        : tr("No policy is advised: the verdict below says why. The best candidate "
                             "is only something to try under supervision."));
}

void DeployView::refresh() {
  if (const std::optional<Teacher> teacher = teacherOnShow(); teacher != teacher_) {
    teacher_ = teacher;
    begun_ = false;
    progress_->cancel();
    shrinking_.reset();
    pages_->setCurrentIndex(0);
  }
  std::erase_if(kept_, [](const auto& entry) { return entry.first.expired(); });
  if (const auto kept = kept_.find(document_.shown().archive);
      !begun_ && teacher_ && isVisible() && kept != kept_.end()) {
    begun_ = true;
    showTrees(kept->second);
  }
  if (begun_) {
    return;
  }
  const bool advised = teacher_ && document_.shown().summary.advice.value().favoursChoice();
  message_->setText(waitingText());
  start_->setVisible(teacher_ && !advised);
  if (advised && isVisible()) {
    start();
  }
}

void DeployView::start() {
  begun_ = true;
  start_->hide();
  message_->setText(tr("Fitting small trees to the policy, and playing each beside it…"));
  progress_->run(tr("Shrinking"), [this, problem = document_.shown().problem,
                                   teacher = teacher_.value()](JobControl& control) {
    return [this, shrinking = std::make_shared<const Shrinking>(
                      shrink(problem, teacher.choice, teacher.q, {}, control))] {
      showTrees({shrinking, shrinking->advised.value_or(shrinking->best())});
    };
  });
}

void DeployView::giveUp(const QString& reason) {
  message_->setText(reason);
  start_->show();
}

void DeployView::showTrees(Shown shown) {
  sizes_->contents().setTable({});
  shrinking_ = std::move(shown.shrinking);
  sizes_->contents().setTable(sizeTable(*shrinking_));
  fitSizes();
  pages_->setCurrentIndex(1);
  sizes_->selectRow(static_cast<int>(shown.size));
}

void DeployView::fitSizes() {
  sizes_->resizeColumnsToContents();
  sizes_->setFixedWidth(sizes_->horizontalHeader()->length() +
                        sizes_->verticalScrollBar()->sizeHint().width() + 2 * sizes_->frameWidth());
}

void DeployView::showSize() {
  if (!shrinking_ || !sizes_->currentIndex().isValid()) {
    return;
  }
  const auto size = static_cast<std::size_t>(sizes_->currentIndex().row());
  kept_[document_.shown().archive] = {shrinking_, size};
  const SmallController& small = shrinking_->sizes[size];
  const bool advised = shrinking_->advised == size;
  const bool favoured = document_.shown().summary.advice.value().favoursChoice();
  evidence_->setTone(!favoured || !small.isSeldomLost() || (small.earned && !small.isGoodEnough())
                         ? Notice::Tone::Warning
                     : advised && small.earned ? Notice::Tone::Highlight
                                               : Notice::Tone::Neutral);
  const QString headline =
      favoured ? displayText(standingText(*shrinking_, size)) : tr("This policy is not advised. ");
  evidence_->setMessage(headline + unbroken(displayText(evidenceText(
                                       document_.shown().problem.spaces, *shrinking_, size))));

  Plot plot = plotOf(sizeFigure(*shrinking_));
  plot.advised = plot.curves.front().points[size];
  plot.advisedHue = plot.curves.front().hue;
  plot.advisedLabel = displayText(counted(small.tree->leaves(), "rule"));
  chart_->setPlot(std::move(plot));

  QStringList lines;
  for (const auto& [text, usage] : rulesOf(document_.shown().problem.spaces, small)) {
    lines << QString("%1%\t").arg(100 * usage, 0, 'f', 1) + QString::fromStdString(text);
  }
  rules_->setPlainText(lines.join('\n'));
  if (isVisible()) {
    Q_EMIT treeChosen(small.tree, shrinking_->choice);
  }
}

}  // namespace pfqi
