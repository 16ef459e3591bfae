#include "core/log/checks.hpp"

#include <array>

#include "core/log/column_checks.hpp"
#include "core/log/step_checks.hpp"

namespace pfqi {
namespace {

/// Which columns a check looks at.
enum class Among {
  Used,      // Those with a role.
  Words,     // Of words that are no labels of actions or episodes, and that no formula compares.
  Measured,  // Numbers of the state, the action or the reward, or that a formula reads.
  GuessedState,  // In the state only for being numbers, and not all that it has.
  Paid,          // The reward or the cost.
  WholeState,    // All of the state at once.
};

struct Check {
  CheckStage stage;
  Among among;
  void (*onColumn)(Sheet&, std::size_t) = nullptr;
  void (*onState)(Sheet&) = nullptr;
};

constexpr std::array checks{
    Check{CheckStage::Cells, Among::Used, leaveOutIfEmpty},
    Check{CheckStage::Cells, Among::Words, readNumbersWithUnit},
    Check{CheckStage::Cells, Among::GuessedState, leaveOutIfRowNumber},
    Check{CheckStage::Cells, Among::Measured, blankSentinels},
    Check{CheckStage::Cells, Among::Measured, nameLoneOutlier},
    Check{CheckStage::Steps, Among::GuessedState, leaveOutIfForetelling},
    Check{CheckStage::Steps, Among::Paid, nameRunningTotal},
    Check{CheckStage::Steps, Among::WholeState, nullptr, completeClosingRows},
    Check{CheckStage::Steps, Among::WholeState, nullptr, leaveOutResets},
    Check{CheckStage::Steps, Among::WholeState, nullptr, nameUnmarkedResets},
    Check{CheckStage::Steps, Among::WholeState, nullptr, askIfRowsAreIndependent},
    Check{CheckStage::Steps, Among::WholeState, nullptr, askIfLastRowsPay},
};

bool isAmong(const Sheet& sheet, std::size_t column, Among among, bool isRead) {
  const Role role = sheet.preview.roles[column];
  switch (among) {
    case Among::Used:
      return role != Role::Ignore;
    case Among::Words:
      return sheet.columns[column]->kind == Column::Kind::Words && !isRead &&
             role != Role::TakenAction && role < Role::Terminated;
    case Among::Measured:
      return sheet.columns[column]->kind == Column::Kind::Numbers && role < Role::Terminated &&
             (isRead || role != Role::Ignore);
    case Among::GuessedState:
      return role == Role::State && sheet.guessed[column] &&
             sheet.columnsOf(Role::State).size() > 1;
    case Among::Paid:
      return role == Role::Reward || role == Role::Cost;
    default:
      return false;
  }
}

}  // namespace

void runChecks(Sheet& sheet, CheckStage stage, const std::vector<bool>& isRead) {
  for (const Check& check : checks) {
    if (check.stage != stage) {
      continue;
    }
    if (check.among == Among::WholeState) {
      check.onState(sheet);
    }
    for (std::size_t column = 0; column < sheet.firstDerived; ++column) {
      if (isAmong(sheet, column, check.among, isRead[column])) {
        sheet.control.poll();
        check.onColumn(sheet, column);
      }
    }
  }
}

}  // namespace pfqi
