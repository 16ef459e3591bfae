#include "ui/window/experiment_list.hpp"

#include <algorithm>

#include <QApplication>
#include <QLabel>
#include <QListWidget>
#include <QStyle>
#include <QVBoxLayout>

#include "ui/document/document.hpp"
#include "ui/document/recent_runs.hpp"
#include "ui/theme/fonts.hpp"
#include "ui/theme/text_size.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int linesInView = 7;

QString labelOf(const OpenExperiment& own, const Document& document) {
  std::vector<const OpenExperiment*> alike = document.all();
  std::erase_if(alike, [&](const OpenExperiment* other) {
    return other->problem.subject.title() != own.problem.subject.title();
  });
  QStringList parts{own.path.empty() || recent_runs::holds(own.path)
                        ? titleText(own.problem.subject)
                        : pathText(own.path.stem()),
                    distinction(own, alike)};
  parts.removeAll({});
  const QString label = parts.join(", ");
  return &own == document.inTraining()         ? ExperimentList::tr("▶ %1").arg(label)
         : own.state == Document::State::Empty ? ExperimentList::tr("%1 (not run)").arg(label)
                                               : label;
}

}  // namespace

ExperimentList::ExperimentList(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      list_(new QListWidget),
      caption_(makePlainLabel(tr("Tick one to compare its curves."))) {
  list_->setObjectName("experiments");
  list_->setAccessibleName(tr("Open experiments"));
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setWordWrap(true);
  list_->setTextElideMode(Qt::ElideNone);
  list_->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  list_->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
  followTextSize(this,
                 [this] { list_->setMaximumHeight(linesInView * fontMetrics().lineSpacing()); });
  list_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 4, 0);
  column->setSpacing(2);
  column->addWidget(list_);
  followTextSize(this, [this] { caption_->setFont(captionFont(QApplication::font())); });
  column->addWidget(caption_);

  connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
    if (row >= 0) {
      document_.show(row);
    }
  });
  connect(list_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
    document_.setOverlaid(list_->row(item), item->checkState() == Qt::Checked);
  });
  connect(&document, &Document::statusChanged, this, &ExperimentList::refresh);
  refresh();
}

void ExperimentList::refresh() {
  const std::vector<const OpenExperiment*> all = document_.all();
  const QSignalBlocker notTheUser(list_);
  // It stands in for a check box, so that all the names line up.
  const int side = style()->pixelMetric(QStyle::PM_IndicatorWidth);
  QPixmap blank(side, side);
  blank.fill(Qt::transparent);
  while (list_->count() > std::ssize(all)) {
    delete list_->takeItem(list_->count() - 1);
  }
  const auto isOfSameTask = [&](const OpenExperiment* own) {
    return own->experiment().task == document_.shown().experiment().task;
  };
  const bool anyComparable = std::ranges::count_if(all, isOfSameTask) > 1;
  caption_->setVisible(anyComparable);
  for (int row = 0; const OpenExperiment* own : all) {
    QListWidgetItem* item = row < list_->count() ? list_->item(row) : new QListWidgetItem(list_);
    item->setText(labelOf(*own, document_));
    const bool comparable = anyComparable && isOfSameTask(own);
    item->setToolTip(comparable ? tr("Tick it to lay its curves over those on show.") : QString());
    item->setData(Qt::CheckStateRole,
                  comparable ? QVariant(own->overlaid ? Qt::Checked : Qt::Unchecked) : QVariant());
    item->setIcon(comparable || !anyComparable ? QIcon() : QIcon(blank));
    if (own == &document_.shown()) {
      list_->setCurrentRow(row);
    }
    ++row;
  }
  setVisible(all.size() > 1);
}

}  // namespace pfqi
