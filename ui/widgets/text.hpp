#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include <QString>

#include "core/task/task.hpp"

class QLabel;

namespace pfqi {

/// The core's UTF-8 text as the window shows it, with the subscript of "B_k" and the prime of "k'"
/// set as such.
QString displayText(std::string_view text);

QString pathText(const std::filesystem::path& path);

/// The names of the first few.
QString filesText(std::span<const std::string> paths);

/// "Cartpole", "plant.csv" or "plant.csv on Cartpole"
QString titleText(const Task& task, const Inputs& inputs);
/// The task's name, or the log's without its suffix, to name other files by.
QString fileStem(const Experiment& experiment);

/// A tooltip that wraps its lines and shows `text` literally.
QString plainToolTip(const QString& text);

/// A label that wraps its lines and never takes its text for markup.
QLabel* makePlainLabel(const QString& text = {});

/// "42 s", "3 min 5 s", "2 h 10 min"
QString durationText(double seconds);

}  // namespace pfqi
