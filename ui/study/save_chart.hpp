#pragma once

#include <filesystem>
#include <span>

#include <QString>

#include "core/task/task.hpp"
#include "ui/charts/chart.hpp"

namespace pfqi {

/// Saves one chart of a result, named by its key, with no window. Throws InputError, which for an
/// unknown key lists those that the result has.
void saveChart(const std::filesystem::path& result, std::span<const Task> tasks,
               const std::string& key, const QString& path, FigureStyle style = {});

}  // namespace pfqi
