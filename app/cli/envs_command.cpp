#include <fmt/format.h>

#include "app/cli/commands.hpp"
#include "app/cli/text_layout.hpp"
#include "envs/tasks.hpp"

namespace pfqi::cli {

void envsCommand() {
  std::vector<Row> rows;
  for (const Task& task : builtInTasks()) {
    rows.push_back(
        {task.name, fmt::to_string(task.stateNames.size()), fmt::to_string(task.actions.size()),
         task.stepSeconds > 0 ? fmt::format("{:g} s", task.stepSeconds) : "-", task.summary});
  }
  fmt::print("{}", tableText({{"Task"},
                              {"State", Align::Right},
                              {"Actions", Align::Right},
                              {"Step", Align::Right},
                              {"Goal"}},
                             rows));
}

}  // namespace pfqi::cli
