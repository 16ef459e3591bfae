#pragma once

#include <string>
#include <vector>

#include "ui/form/setting_field.hpp"

namespace pfqi {

class FlowLayout;

/// A task's sets of options, as chips to click.
class OptionSetsField : public SettingField {
  Q_OBJECT

 public:
  OptionSetsField();

  void offer(const std::vector<std::string>& names);
  [[nodiscard]] QString text() const override;
  void setText(const QString& text) override;

 private:
  FlowLayout* flow_;
};

}  // namespace pfqi
