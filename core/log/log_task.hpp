#pragma once

#include <span>
#include <string_view>

#include "core/experiment/settings.hpp"
#include "core/task/task.hpp"

namespace pfqi {

/// An experiment's task if it has a log and no simulator.
inline constexpr std::string_view logTaskName = "log";

/// The experiment's task: one of these, or one that replays its log. Throws InputError.
Task taskOf(std::span<const Task> tasks, const Experiment& experiment);

/// The task's preset with the draft's inputs and algorithm. A log with no simulator has only the
/// draft to tell its time step and discount, and J is where gamma^J reaches 0.05, within 64 and
/// 1,024.
Experiment presetFor(const Task& task, Preset preset, const Experiment& draft);

/// Whether presetFor() takes this setting from the draft, as the user gave it with the files.
bool isAskedOnImport(const Setting& setting, const Task& task);

}  // namespace pfqi
