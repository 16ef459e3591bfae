#include "ui/import/goal_form.hpp"

#include <cmath>

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

#include "core/base/text.hpp"
#include "core/formula/formula.hpp"
#include "ui/form/without_wheel.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

/// What a box shows, and what a formula has for it.
using Items = QList<std::pair<QString, QString>>;

QComboBox* makeBox(const char* name, const QString& accessibleName, const QString& tip) {
  auto* box = new WithoutWheel<QComboBox>;
  box->setObjectName(name);
  box->setAccessibleName(accessibleName);
  box->setToolTip(plainToolTip(tip));
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMaxVisibleItems(20);
  return box;
}

/// Leaves an unchanged box alone, since its list may be open.
void refill(QComboBox& box, const Items& items) {
  Items present;
  for (int index = 0; index < box.count(); ++index) {
    present.emplace_back(box.itemText(index), box.itemData(index).toString());
  }
  if (present == items) {
    return;
  }
  const QSignalBlocker blocker(box);
  const QString chosen = box.currentText();
  box.clear();
  for (const auto& [text, term] : items) {
    box.addItem(text, term);
  }
  box.setCurrentIndex(box.findText(chosen));
  box.setEditText(chosen);
}

/// A decimal comma is taken too.
std::optional<double> numberIn(QString text) {
  bool valid = false;
  static const QRegularExpression thousands(R"([1-9]\d*,\d{3}$)");
  const double number = text.contains(thousands) ? NAN : text.replace(',', '.').toDouble(&valid);
  return valid && std::isfinite(number) ? std::optional(number) : std::nullopt;
}

QString numberText(double number) {
  return QString::number(number, 'g', QLocale::FloatingPointShortest);
}

QStringList clausesOf(const QString& derived) {
  QStringList clauses;
  static const QRegularExpression clause(R"((?:`[^`]*`|"[^"]*"|[^;])+)");
  for (const QRegularExpressionMatch& match : clause.globalMatch(derived)) {
    clauses << match.captured().trimmed();
  }
  clauses.removeAll(QString());
  return clauses;
}

QString nameIn(const QString& clause) {
  return clause.section('=', 0, 0).trimmed();
}

}  // namespace

GoalForm::GoalForm()
    : kept_(makeBox("goal-kept", tr("The column to keep"),
                    tr("The measurement to control. Each step is paid by how near it ends up."))),
      target_(makeBox("goal-target", tr("Its target"),
                      tr("Choose the column of the setpoint, or type a number."))),
      action_(makeBox("goal-action", tr("The action that costs"),
                      tr("The columns whose role is action are listed here."))),
      cost_(new QLineEdit) {
  kept_->setPlaceholderText(tr("a column"));
  target_->setEditable(true);
  target_->setInsertPolicy(QComboBox::NoInsert);
  target_->setCompleter(nullptr);
  target_->lineEdit()->setPlaceholderText(tr("column or number"));
  action_->setPlaceholderText(tr("the action"));
  cost_->setObjectName("goal-cost");
  cost_->setAccessibleName(tr("Its cost"));
  cost_->setPlaceholderText(tr("nothing"));
  cost_->setToolTip(plainToolTip(
      tr("For each step and each unit of the action, in the units of the kept column. At 0.01, a "
         "valve at 100 is as bad as missing the target by 1.")));

  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->addWidget(new QLabel(tr("Keep")), 0, 0);
  grid->addWidget(kept_, 0, 1);
  grid->addWidget(new QLabel(tr("near")), 0, 2);
  grid->addWidget(target_, 0, 3);
  grid->addWidget(new QLabel(tr("Using")), 1, 0);
  grid->addWidget(action_, 1, 1);
  grid->addWidget(new QLabel(tr("costs")), 1, 2);
  grid->addWidget(cost_, 1, 3);
  grid->setColumnStretch(1, 4);
  grid->setColumnStretch(3, 5);
  cost_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

  for (QComboBox* box : {kept_, target_, action_}) {
    connect(box, &QComboBox::activated, this, &GoalForm::takeEdit);
  }
  for (QLineEdit* line : {target_->lineEdit(), cost_}) {
    connect(line, &QLineEdit::textEdited, this, &GoalForm::takeEdit);
  }
}

void GoalForm::offer(const Signals& shown) {
  Items numbers;
  Items actions;
  names_.clear();
  for (const Signals::Series& series : shown.series) {
    const QString name = QString::fromStdString(oneLine(series.name));
    const QString term = QString::fromStdString(formulaName(series.name));
    if (name == errorName_ || series.role == Role::Reward) {
      continue;
    }
    names_ << name;
    if (series.role != Role::TakenAction) {
      numbers.append(series.words.empty() ? Items{{name, term}} : Items());
    } else if (series.words.empty()) {
      actions.emplace_back(name, QString("abs(%1)").arg(term));
    } else {
      for (const std::string& each : series.words) {
        const QString word = QString::fromStdString(each);
        actions.emplace_back(name + ": " + word, QString("(%1 == \"%2\")").arg(term, word));
      }
    }
  }
  refill(*kept_, numbers);
  refill(*target_, numbers);
  refill(*action_, actions);
  if (action_->currentIndex() < 0 && !actions.empty()) {
    action_->setCurrentIndex(0);
  }
  action_->setEnabled(!actions.empty());
  cost_->setEnabled(!actions.empty());
}

void GoalForm::recognise(const QString& reward, const QString& derived) {
  static const QRegularExpression form(
      R"(^-abs\(next\((`[^`]*`|\w+)\) - (`[^`]*`|[\w.+-]+)\)(?: - (\S+) \* (.+))?$)");
  const QRegularExpressionMatch match = form.match(reward);
  kept_->setCurrentIndex(kept_->findData(match.captured(1)));
  target_->setCurrentIndex(target_->findData(match.captured(2)));
  if (target_->currentIndex() < 0) {
    target_->setEditText(match.captured(2));
  }
  cost_->setText(match.captured(3));
  if (const int action = action_->findData(match.captured(4)); action >= 0) {
    action_->setCurrentIndex(action);
  }
  for (const QString& clause : clausesOf(derived)) {
    if (!targetColumn().isEmpty() && clause == nameIn(clause) + " = " + difference()) {
      errorClause_ = clause;
      errorName_ = nameIn(clause);
      names_.removeAll(errorName_);
    }
  }
}

QString GoalForm::targetColumn() const {
  return target_
      ->itemData(target_->findText(target_->currentText().trimmed(), Qt::MatchFixedString))
      .toString();
}

QString GoalForm::difference() const {
  return kept_->currentData().toString() + " - " + targetColumn();
}

// What is neither a column nor a number goes in as typed, and the formula then says what is wrong.
QString GoalForm::reward() const {
  const auto operand = [](const QString& text) {
    const std::optional<double> number = numberIn(text);
    return number ? numberText(*number) : '(' + text + ')';
  };
  const QString target = target_->currentText().trimmed();
  if (kept_->currentIndex() < 0 || target.isEmpty()) {
    return {};
  }
  QString reward = QString("-abs(next(%1) - %2)")
                       .arg(kept_->currentData().toString(),
                            targetColumn().isEmpty() ? operand(target) : targetColumn());
  const QString cost = cost_->text().trimmed();
  if (action_->currentIndex() >= 0 && !cost.isEmpty() && numberIn(cost) != 0.0) {
    reward += QString(" - %1 * %2").arg(operand(cost), action_->currentData().toString());
  }
  return reward;
}

QString GoalForm::withError(const QString& derived) {
  QStringList clauses = clausesOf(derived);
  clauses.removeAll(std::exchange(errorClause_, {}));
  if (!targetColumn().isEmpty()) {
    QStringList taken = names_;
    std::ranges::transform(clauses, std::back_inserter(taken), nameIn);
    errorName_ = "error";
    for (int number = 2; taken.contains(errorName_, Qt::CaseInsensitive); ++number) {
      errorName_ = QString("error%1").arg(number);
    }
    errorClause_ = errorName_ + " = " + difference();
    clauses.prepend(errorClause_);
  }
  return clauses.join("; ");
}

void GoalForm::takeEdit() {
  if (!reward().isEmpty()) {
    Q_EMIT edited();
  }
}

}  // namespace pfqi
