#pragma once

#include <fstream>

#include "tests/support/plants.hpp"
#include "tests/support/program.hpp"

namespace pfqi::test {

/// For tests that give `pfqi` a plant's log.
class WithLog : protected InFolder {
 protected:
  static constexpr double gamma = 0.9;
  /// Settings that learn the room well.
  inline static const QString thorough =
      "run --data log.csv --gamma 0.9 --runs 1 --iterations 16 --checkpoints 2 --trees 30 "
      "--imagined-episodes 200 --force ";
  /// For tests in which it does not matter what is learned.
  inline static const QString hasty =
      "run --data log.csv --gamma 0.9 --iterations 8 --checkpoints 2 --trees 2 "
      "--imagined-episodes 20 --judge-episodes 16 --force ";

  void writeLog(const Batch& batch, const std::vector<std::string>& labels = {}) const {
    std::ofstream(pathOf("log.csv")) << csvOf(batch, labels);
  }

  /// What "a.pfqi" does in each of these states of one value.
  [[nodiscard]] QStringList actionsAt(const std::vector<double>& states,
                                      const QString& flags = {}) const {
    std::ofstream(pathOf("s.csv")) << fmt::format("s0\n{}\n", fmt::join(states, "\n"));
    QStringList rows = pfqi("predict a.pfqi --states s.csv " + flags).out.trimmed().split('\n');
    for (QString& row : rows) {
      row = row.section(',', 0, 0);
    }
    return rows.mid(1);
  }
};

}  // namespace pfqi::test
