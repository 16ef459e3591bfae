#pragma once

#include <QWidget>

#include "core/experiment/settings.hpp"

class QVBoxLayout;

namespace pfqi {

class Notice;

/// The editor of one setting, with a place beneath it that explains an invalid value. It holds
/// text, valid or not: only Setting::assign judges it.
class SettingField : public QWidget {
  Q_OBJECT

 public:
  [[nodiscard]] const Setting& setting() const { return setting_; }

  [[nodiscard]] virtual QString text() const = 0;
  virtual void setText(const QString& text) = 0;

  /// Empty for a valid value.
  virtual void setProblem(const QString& message);
  /// Marks the bytes of the text that the problem is about, if it can.
  virtual void pointAt(std::size_t /*position*/, std::size_t /*length*/) {}
  [[nodiscard]] QString problem() const;

 Q_SIGNALS:
  /// By the user, not by setText().
  void edited();

 protected:
  explicit SettingField(const Setting& setting);

  /// Puts the editor beside the setting's label.
  void addLabelledEditor(QWidget* editor);
  void addRow(QLayout* row);

 private:
  const Setting& setting_;
  QVBoxLayout* rows_;
  Notice* problem_;
};

/// The field that suits the setting's kind.
SettingField* makeSettingField(const Setting& setting);

}  // namespace pfqi
