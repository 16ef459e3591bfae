#pragma once

#include <string>
#include <string_view>

#include <QTableWidget>

#include "core/log/roles.hpp"

class QComboBox;

namespace pfqi {

/// The first rows of a log, under a box for each column's role.
class RoleTable : public QTableWidget {
  Q_OBJECT

 public:
  RoleTable();

  /// The boxes stay, and so does the focus.
  void setPreview(LogPreview preview);
  /// These choices of roles, with this one too. Columns that the user left alone are not named, so
  /// that they can still follow from the rest.
  [[nodiscard]] std::string withChoice(std::string_view choices, std::size_t column) const;

 Q_SIGNALS:
  void chosen(std::size_t column);

 private:
  void showColumn(int column);
  QComboBox* makeRoleBox(int column);

  LogPreview preview_;
};

/// These choices of roles, but for those of columns that were derived before and no longer are.
std::string withoutLostColumns(std::string_view choices, std::string_view derivedBefore,
                               std::string_view derivedNow);

}  // namespace pfqi
