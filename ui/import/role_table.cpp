#include "ui/import/role_table.hpp"

#include <algorithm>
#include <utility>

#include <QComboBox>
#include <QHeaderView>
#include <QScrollBar>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/formula/formula.hpp"
#include "core/log/log.hpp"
#include "ui/form/without_wheel.hpp"
#include "ui/widgets/text.hpp"

namespace pfqi {
namespace {

constexpr int previewRows = 3;

std::string_view columnIn(std::string_view choice) {
  return trimmed(choice.substr(0, choice.rfind('=')));
}

bool derives(std::string_view text, std::string_view name) {
  return std::ranges::count(readDerivations(text), name, &Derivation::name) > 0;
}

}  // namespace

RoleTable::RoleTable() {
  setObjectName("preview");
  setAccessibleName(tr("The first rows, under each column's role"));
  setEditTriggers(NoEditTriggers);
  setSelectionMode(NoSelection);
  setHorizontalScrollMode(ScrollPerPixel);
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setTabKeyNavigation(false);
  setWordWrap(false);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
  horizontalHeader()->setMaximumSectionSize(fontMetrics().horizontalAdvance('0') * 36);
  setRowCount(1 + previewRows);
  setRowHeight(0, QComboBox().sizeHint().height() + 2);
  hide();
}

void RoleTable::setPreview(LogPreview preview) {
  preview_ = std::move(preview);
  setColumnCount(static_cast<int>(std::min(preview_.names.size(), 3 * maxStateSize)));
  for (int column = 0; column < columnCount(); ++column) {
    showColumn(column);
  }
  setFixedHeight(horizontalHeader()->sizeHint().height() + verticalHeader()->length() +
                 horizontalScrollBar()->sizeHint().height() + 2 * frameWidth());
  setVisible(columnCount() > 0);
  resizeColumnsToContents();
}

void RoleTable::showColumn(int column) {
  const auto cell = [](const std::string& text) {
    return new QTableWidgetItem(QString::fromStdString(oneLine(text)));
  };
  setHorizontalHeaderItem(column, cell(preview_.nameOf(column)));
  for (int row = 0; row < previewRows; ++row) {
    const bool present = row < std::ssize(preview_.rows) && column < std::ssize(preview_.rows[row]);
    setItem(1 + row, column, cell(present ? preview_.rows[row][column] : ""));
  }

  const Role role = preview_.roles[column];
  auto* box = qobject_cast<QComboBox*>(cellWidget(0, column));
  box = box != nullptr ? box : makeRoleBox(column);
  const QSignalBlocker blocker(box);
  const int offered = preview_.fixedLayout && role <= Role::State ? 2 : int{roleNames.size()};
  if (box->count() != offered) {
    box->clear();
    for (const std::string_view name : std::span(roleNames).first(offered)) {
      box->addItem(displayText(name));
    }
  }
  box->setCurrentIndex(static_cast<int>(role));
  box->setEnabled(!preview_.fixedLayout || role <= Role::State);
}

QComboBox* RoleTable::makeRoleBox(int column) {
  auto* box = new WithoutWheel<QComboBox>;
  box->setObjectName(QString("role%1").arg(column + 1));
  box->setAccessibleName(tr("Role of column %1").arg(column + 1));
  box->setToolTip(plainToolTip(
      tr("What this column is. The policy sees each state and sets the action, such as a valve's "
         "position. A formula can use any column, even an ignored one.")));
  box->setMaxVisibleItems(roleNames.size());
  setCellWidget(0, column, box);
  connect(box, &QComboBox::currentIndexChanged, this, [this, column](int index) {
    preview_.roles[column] = static_cast<Role>(index);
    Q_EMIT chosen(column);
  });
  return box;
}

std::string RoleTable::withChoice(std::string_view choices, std::size_t column) const {
  const std::string whole = choicesText(preview_);
  const std::vector<std::string_view> all = words(whole, ",");
  const Role role = preview_.roles[column];
  // To name one column for such a role would take it from the others that have it.
  const bool shared = role == Role::TakenAction || role == Role::Terminated ||
                      role == Role::Truncated || role == Role::Episode;
  std::vector<std::string_view> kept = words(choices, ",");
  for (std::size_t each = 0; each < all.size(); ++each) {
    if (each == column || (shared && preview_.roles[each] == role)) {
      std::erase_if(kept,
                    [&](std::string_view old) { return columnIn(old) == columnIn(all[each]); });
      kept.push_back(all[each]);
    }
  }
  return fmt::to_string(fmt::join(kept, ","));
}

std::string withoutLostColumns(std::string_view choices, std::string_view derivedBefore,
                               std::string_view derivedNow) {
  std::vector<std::string_view> kept = words(choices, ",");
  std::erase_if(kept, [&](std::string_view choice) {
    return derives(derivedBefore, columnIn(choice)) && !derives(derivedNow, columnIn(choice));
  });
  return fmt::to_string(fmt::join(kept, ","));
}

}  // namespace pfqi
