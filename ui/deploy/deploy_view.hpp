#pragma once

#include <map>
#include <memory>
#include <optional>

#include <QWidget>

#include "core/export/export.hpp"

class QLabel;
class QPlainTextEdit;
class QPushButton;
class QStackedLayout;

namespace pfqi {

class CurveChart;
class Document;
class JobProgress;
class Notice;
class PolicyArchive;
class SpreadTable;

/// The advised policy as small trees: what each size earns, its rules, and the way out to a device.
/// It shrinks on other threads, once it is on show.
class DeployView : public QWidget {
  Q_OBJECT

 public:
  /// The document must outlive it.
  explicit DeployView(const Document& document, QWidget* parent = nullptr);

 Q_SIGNALS:
  void treeChosen(const std::shared_ptr<const pfqi::RuleTree>& tree, pfqi::Choice teacher);
  void exportAsked(const pfqi::ExportFormat& format,
                   const std::shared_ptr<const pfqi::Shrinking>& shrinking, int leaves);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  struct Teacher {
    Choice choice;
    std::shared_ptr<const QFunction> q;

    bool operator==(const Teacher&) const = default;
  };

  struct Shown {
    std::shared_ptr<const Shrinking> shrinking;
    std::size_t size = 0;
  };

  QWidget* makeWaitingPage();
  QWidget* makeTreesPage();
  /// Empty until the experiment on show has its last advice, and that policy.
  [[nodiscard]] std::optional<Teacher> teacherOnShow() const;
  [[nodiscard]] QString waitingText() const;
  void refresh();
  void start();
  void giveUp(const QString& reason);
  void showTrees(Shown shown);
  void fitSizes();
  void showSize();

  const Document& document_;
  std::optional<Teacher> teacher_;
  bool begun_ = false;  ///< For this teacher, however that ended.
  std::shared_ptr<const Shrinking> shrinking_;
  /// Of each open experiment, which gets another archive whenever its policies or judge may change.
  std::map<std::weak_ptr<PolicyArchive>, Shown, std::owner_less<>> kept_;

  QStackedLayout* pages_;
  QLabel* message_;
  QPushButton* start_;
  JobProgress* progress_;
  Notice* evidence_;
  CurveChart* chart_;
  SpreadTable* sizes_;
  QPlainTextEdit* rules_;
};

}  // namespace pfqi
