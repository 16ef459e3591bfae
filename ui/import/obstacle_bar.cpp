#include "ui/import/obstacle_bar.hpp"

#include <QBoxLayout>
#include <QPushButton>

#include "core/base/text.hpp"
#include "ui/widgets/flow_layout.hpp"
#include "ui/widgets/notice.hpp"

namespace pfqi {

ObstacleBar::ObstacleBar() : message_(new Notice(Notice::Tone::Warning)), answers_(new QWidget) {
  message_->setObjectName("obstacle");
  answers_->setLayout(new FlowLayout(FlowLayout::Widths::Natural));
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(message_);
  column->addWidget(answers_);
  hide();
}

void ObstacleBar::setObstacle(const Obstacle& obstacle) {
  for (QPushButton* old : answers_->findChildren<QPushButton*>()) {
    // It may be in the middle of its own click.
    answers_->layout()->removeWidget(old);
    old->hide();
    old->setObjectName("");
    old->deleteLater();
  }
  for (const Obstacle::Answer& answer : obstacle.answers) {
    auto* button =
        new QPushButton(QString::fromStdString(oneLine(answer.label)).replace('&', "&&"));
    button->setObjectName(QString("answer%1").arg(answers_->layout()->count() + 1));
    button->setAutoDefault(false);
    answers_->layout()->addWidget(button);
    connect(button, &QPushButton::clicked, this, [this, answer] { Q_EMIT answered(answer); });
  }
  message_->setMessage(QString::fromStdString(obstacle.message));
  answers_->setVisible(!obstacle.answers.empty());
  setVisible(!obstacle.message.empty());
}

}  // namespace pfqi
