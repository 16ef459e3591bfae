#include "core/log/read_log.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/batch/diagnose.hpp"
#include "core/batch/word_effects.hpp"
#include "core/log/assign_roles.hpp"
#include "core/log/checks.hpp"
#include "core/log/clock.hpp"
#include "core/log/episodes.hpp"
#include "core/log/logged_actions.hpp"
#include "core/log/long_form.hpp"
#include "core/log/resample.hpp"
#include "core/log/row_order.hpp"
#include "core/log/sheet_formulas.hpp"
#include "core/log/sheet_views.hpp"
#include "core/log/transitions.hpp"
#include "core/table/read_table.hpp"

namespace pfqi {
namespace {

void noteRoles(Sheet& sheet, const std::vector<bool>& isRead) {
  if (sheet.preview.statesByDefault) {
    sheet.note(
        "No column's name marks it as a state, so all the other columns of numbers were taken as "
        "that.");
  }
  std::vector<std::size_t> unused = sheet.columnsOf(Role::Ignore);
  std::erase_if(unused, [&](std::size_t column) { return isRead[column]; });
  if (!unused.empty()) {
    sheet.note(fmt::format("Columns that are not used: {}.", sheet.namesOf(unused)));
  }
  if (sheet.has(Role::Cost)) {
    sheet.note("The reward is minus the cost.");
  }
  if (!sheet.has(Role::Terminated) && sheet.source.ends.empty() &&
      sheet.source.unmarkedEnds == UnmarkedEnds::Auto) {
    sheet.note(
        "No column marks terminal states, so every episode counts as truncated. If they end in a "
        "crash or at a goal, set the unmarked ends to terminal.");
  }
}

void cutIntoEpisodes(Sheet& sheet) {
  readClock(sheet);
  orderRows(sheet);
  endAtFlags(sheet, 0, sheet.firstDerived);
  if (sheet.source.resample > 0) {
    resample(sheet);
  }
  pairNextColumns(sheet);
  endAtBrokenChains(sheet);
  endAtGaps(sheet);
  endAtLength(sheet);
}

/// All the stages before the transitions.
void prepare(Sheet& sheet) {
  widenLongForm(sheet);
  if (sheet.rows() == 0) {
    throw LogRefusal({"It has no rows."});
  }
  SheetFormulas formulas(sheet);
  try {
    assignRoles(sheet);
  } catch (const LogRefusal&) {
    formulas.requireNoMistake();  // A role may be for a column that could not be derived.
    throw;
  }
  formulas.displaceColumns();
  std::vector<bool> isRead(sheet.columns.size());
  for (std::size_t column = 0; column < isRead.size(); ++column) {
    isRead[column] = formulas.reads(column);
  }
  runChecks(sheet, CheckStage::Cells, isRead);
  requireUsableColumns(sheet);
  formulas.deriveOrder();
  cutIntoEpisodes(sheet);
  formulas.apply();
  requireRoles(sheet);
  runChecks(sheet, CheckStage::Steps, isRead);
  noteRoles(sheet, isRead);
}

std::vector<std::string> stateNamesOf(const Sheet& sheet) {
  std::vector<std::string> names;
  for (const std::size_t column : sheet.columnsOf(Role::State)) {
    names.push_back(sheet.preview.nameOf(column));
  }
  return names;
}

void makeLog(Sheet& sheet, Examination& examination) {
  Log log{.stateNames = stateNamesOf(sheet), .stepSeconds = sheet.stepSeconds};
  const std::vector<RowIndex> rows = makeTransitions(sheet, log.batch);
  CodedActions coded = codeActions(sheet, rows);
  log.batch.actions = std::move(coded.set);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    log.batch.transitions[i].action = coded.byRow[i];
  }
  if (orderWordsByEffect(log.batch)) {
    sheet.note(
        "So many words are put in the order of their effects, so that like ones share data.");
  }
  if (const std::vector<Action> rare = rareActions(log.batch); !rare.empty()) {
    sheet.note(fmt::format("Hardly ever tried, so left out and never chosen: {}.",
                           actionCountsText(log.batch, rare)));
  }
  log.readings = sheet.readings;
  examination.summary = summaryText(log);
  examination.obstacle = std::move(coded.obstacle);
  (examination.obstacle ? examination.unready : examination.log) = std::move(log);
}

std::string summaryBeforeTransitions(const Sheet& sheet) {
  std::string text = fmt::format("{} and {}.\n", counted(sheet.rows(), "row"),
                                 counted(sheet.columns.size(), "column"));
  if (const std::vector<std::string> names = stateNamesOf(sheet); !names.empty()) {
    text +=
        fmt::format("State, {}: {}.\n", counted(names.size(), "value"), oneLine(listed(names, 20)));
  }
  for (const std::string& reading : sheet.readings) {
    text += reading + '\n';
  }
  return text;
}

}  // namespace

Table readLogTable(const LogSource& source, JobControl& control) {
  return readTable({source.files, source.dateOrder, source.timeZone}, control);
}

Examination examineLog(const Table& table, const LogSource& source, JobControl& control) {
  Examination examination;
  Sheet sheet(table, source, control);
  try {
    prepare(sheet);
    makeLog(sheet, examination);
  } catch (const LogRefusal& refusal) {
    examination.obstacle = refusal.obstacle();
  } catch (const InputError& error) {
    examination.obstacle = {error.what()};
  }
  if (examination.summary.empty()) {
    examination.summary = summaryBeforeTransitions(sheet);
  }
  examination.preview = previewOf(sheet);
  examination.signals = signalsOf(sheet);
  return examination;
}

Log readLog(const LogSource& source, JobControl& control) {
  Examination examination = examineLog(readLogTable(source, control), source, control);
  if (!examination.log) {
    throw refusalOf(source, examination.obstacle.value_or(Obstacle()));
  }
  return std::move(*examination.log);
}

LogRefusal refusalOf(const LogSource& source, Obstacle obstacle) {
  obstacle.message = fmt::format(
      "Cannot read \"{}\". {}",
      source.files.size() == 1 ? source.files.front() : fileNames(source.files), obstacle.message);
  return LogRefusal(std::move(obstacle));
}

void attach(Log& log, const Spaces& spaces, std::string_view task) {
  const bool reordered = log.stateNames != spaces.stateNames &&
                         std::ranges::is_permutation(log.stateNames, spaces.stateNames);
  if (log.stateNames.size() != spaces.stateNames.size() || reordered) {
    throw InputError(fmt::format(
        "Its state is {}, but {}'s is {}, in this order: {}.", oneLine(listed(log.stateNames, 8)),
        task, counted(spaces.stateNames.size(), "value"), listed(spaces.stateNames, 8)));
  }
  const std::vector<Action> matched = matchActions(log.batch.actions, spaces.actions, task);
  for (Transition& transition : log.batch.transitions) {
    transition.action = matched[transition.action];
  }
  log.batch.actions = spaces.actions;
  log.readings.push_back(
      fmt::format("The state is taken as {}'s: {}.", task, listed(spaces.stateNames, 8)));
}

}  // namespace pfqi
