#pragma once

#include <functional>
#include <string>
#include <vector>

class QString;
class QWidget;

namespace pfqi {

/// Asks for each value of a state, and calls `use` unless the user cancels. It returns at once.
void askForStart(QWidget* parent, const QString& explanation, const std::vector<std::string>& names,
                 const std::vector<double>& state,
                 std::function<void(const std::vector<double>&)> use);

}  // namespace pfqi
