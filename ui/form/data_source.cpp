#include "ui/form/data_source.hpp"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "core/batch/profile.hpp"
#include "core/log/log.hpp"
#include "core/prices/prices.hpp"
#include "ui/widgets/text.hpp"
#include "ui/widgets/tool_button.hpp"

namespace pfqi {

DataSource::DataSource(QWidget* parent)
    : QWidget(parent),
      text_(makePlainLabel()),
      load_(makeButton("load-data", {}, tr("You can also drop files on the window."))),
      studies_(
          makeButton("studies", tr("Studies…"), tr("Each experiment of the paper, ready to run."))),
      review_(makeButton("review-data", tr("Review…"),
                         tr("See and change how the files are read, or the simulator is run."))),
      start_(makeButton("start-simulator", tr("Start its simulator…"),
                        tr("See what it would run, and then decide."))),
      clear_(makeButton("clear-data", tr("Clear"), tr("Go back to synthetic prices."))) {
  text_->setObjectName("data-source");
  auto* buttons = new QHBoxLayout;
  buttons->setSpacing(4);
  for (QToolButton* button : {load_, studies_, review_, start_, clear_}) {
    buttons->addWidget(button);
  }
  buttons->addStretch();
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(4);
  column->addWidget(text_);
  column->addLayout(buttons);

  connect(load_, &QToolButton::clicked, this, &DataSource::loadAsked);
  connect(studies_, &QToolButton::clicked, this, &DataSource::studiesAsked);
  connect(review_, &QToolButton::clicked, this, &DataSource::reviewAsked);
  connect(start_, &QToolButton::clicked, this, &DataSource::startAsked);
  connect(clear_, &QToolButton::clicked, this, &DataSource::clearAsked);
}

void DataSource::describe(const Subject& subject, const Experiment& experiment) {
  const std::shared_ptr<const Log>& log = subject.data().log;
  const std::shared_ptr<const Prices>& prices = subject.data().prices;
  const bool own = prices || log;
  const bool takesPrices = subject.task().onPrices != nullptr;
  text_->setText(log      ? displayText(countsText(log->batch, countsOf(log->batch)))
                 : prices ? displayText(splitText(*prices))
                          : tr("The prices are synthetic."));
  text_->setVisible(own || takesPrices);
  text_->setToolTip(own ? plainToolTip(filesText(experiment.files())) : QString());
  load_->setText(takesPrices ? tr("Load prices…") : tr("Open a log…"));
  load_->setVisible(!subject.awaitsSimulator());
  studies_->setVisible(!own && !subject.awaitsSimulator());
  review_->setVisible((own || subject.isOwnSimulator()) && !subject.awaitsSimulator());
  start_->setVisible(subject.awaitsSimulator());
  clear_->setVisible(prices && takesPrices);
}

}  // namespace pfqi
