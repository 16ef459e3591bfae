#include "ui/window/unsaved_offer.hpp"

#include <QHBoxLayout>
#include <QPushButton>

#include "ui/document/document.hpp"
#include "ui/document/preferences.hpp"
#include "ui/widgets/notice.hpp"

namespace pfqi {

UnsavedOffer::UnsavedOffer(Document& document, QWidget* parent)
    : QWidget(parent),
      document_(document),
      remembered_(Preferences().value("unsaved").toStringList()) {
  QStringList labels;
  for (const recent_runs::Entry& run : recent_runs::list()) {
    if (remembered_.contains(pathText(run.path))) {
      offered_.prepend(pathText(run.path));
      labels << run.label;
    }
  }
  auto* notice = new Notice(Notice::Tone::Highlight);
  notice->setObjectName("unsaved");
  notice->setMessage(
      labels.size() == 1
          ? tr("Last time, this was not saved by name: %1.").arg(labels.front())
          : tr("Last time, %1 experiments were not saved by name.").arg(labels.size()));
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(notice, 1);
  for (const bool reopen : {true, false}) {
    auto* button = new QPushButton(reopen ? tr("Reopen") : tr("Not now"));
    button->setObjectName(reopen ? "reopen" : "dismiss");
    connect(button, &QPushButton::clicked, this, [this, reopen] { answer(reopen); });
    row->addWidget(button);
  }
  if (offered_.empty()) {
    hide();
  }
  connect(&document, &Document::statusChanged, this, &UnsavedOffer::remember);
}

void UnsavedOffer::answer(bool reopen) {
  hide();
  for (const QString& path : std::exchange(offered_, {})) {
    if (reopen) {
      document_.open({path.toStdString()});
    }
  }
  remember();
}

// As they change, and not on quitting, so that a crash loses none.
void UnsavedOffer::remember() {
  QStringList unsaved;
  for (const OpenExperiment* experiment : document_.all()) {
    if (recent_runs::holds(experiment->path)) {
      unsaved << pathText(experiment->path);
    }
  }
  if (!unsaved.empty()) {
    hide();  // The user has moved on, so the offer waits for the next start.
  }
  unsaved << offered_;
  if (std::exchange(remembered_, unsaved) != unsaved) {
    Preferences().setValue("unsaved", unsaved);
  }
}

}  // namespace pfqi
