#include "core/log/episodes.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/text.hpp"
#include "core/log/clock.hpp"

namespace pfqi {
namespace {

constexpr double leeway = 1.75;

/// The rows before which the clock rises by less than `least` or more than `most`.
std::vector<RowIndex> oddRises(const Sheet& sheet, const std::vector<double>& clock, double least,
                               double most) {
  std::vector<RowIndex> rows;
  for (RowIndex row = 0; row + 1 < clock.size(); ++row) {
    const double rise = clock[row + 1] - clock[row];
    if (sheet.goesOn(row) && (rise < least || rise > most)) {
      rows.push_back(row + 1);
    }
  }
  return rows;
}

void cutBefore(Sheet& sheet, std::span<const RowIndex> rows) {
  for (const RowIndex row : rows) {
    sheet.endAt(row - 1, RowEnd::Truncated);
  }
}

void endAtMissingSteps(Sheet& sheet, const std::vector<double>& steps) {
  const double usual = quantileOf(risesOf(sheet, steps), 0.5);
  if (const auto gaps = oddRises(sheet, steps, 0, leeway * usual); !gaps.empty()) {
    sheet.note(fmt::format("The step column has {}, before {}. Each ends an episode.",
                           counted(gaps.size(), "gap"), sheet.placesOf(gaps)));
    cutBefore(sheet, gaps);
  }
}

void endAtMissingTimes(Sheet& sheet, std::size_t rises) {
  const double usual = sheet.stepSeconds;
  const auto gaps = oddRises(sheet, sheet.seconds, -INFINITY, leeway * usual);
  const auto early = oddRises(sheet, sheet.seconds, usual / leeway, INFINITY);
  const std::size_t odd = gaps.size() + early.size();
  // Beside a count of the steps, an uneven clock only tells how busy the computer was.
  if (sheet.has(Role::Step) && 50 * odd > rises) {
    return;
  }
  if (5 * odd > 2 * rises && rises >= 20) {
    Obstacle obstacle{fmt::format("Its times are uneven: {} of {} are far from the usual {} s, and "
                                  "PFQI needs one step.",
                                  fmt::group_digits(odd), counted(rises, "step"), usual),
                      resamplingAnswers(sheet), "resample"};
    obstacle.answers.push_back({"Each row is one step, whatever its time",
                                {sheet.choice(sheet.columnsOf(Role::Time).front(), Role::Ignore)}});
    throw LogRefusal(obstacle);
  }
  if (!gaps.empty()) {
    sheet.note(fmt::format("The times have {}, before {}. Each ends an episode.",
                           counted(gaps.size(), "gap"), sheet.placesOf(gaps)));
  }
  if (!early.empty()) {
    sheet.note(fmt::format("Too soon after the row before to be its successor: {}, at {}.",
                           counted(early.size(), "row"), sheet.placesOf(early)));
  }
  if (10 * odd > rises) {
    sheet.note("Resampling would put all the rows on one grid of times.");
  }
  cutBefore(sheet, gaps);
  cutBefore(sheet, early);
}

}  // namespace

void endAtFlags(Sheet& sheet, std::size_t first, std::size_t last) {
  const std::vector<std::size_t> limits = sheet.columnsOf(Role::Truncated);
  for (std::size_t column = first; column < last; ++column) {
    const Role role = sheet.preview.roles[column];
    if (role != Role::Terminated && role != Role::Truncated) {
      continue;
    }
    // Gym sets "done" at a time limit too.
    const bool yields = !limits.empty() && !sheet.values(limits.front()).empty() &&
                        lowerCase(sheet.preview.names[column]).starts_with("done");
    for (std::size_t row = 0; row < sheet.rows(); ++row) {
      if (std::abs(sheet.values(column)[row]) > 0) {
        const bool isLimit =
            role == Role::Truncated || (yields && sheet.values(limits.front())[row] == 1);
        sheet.endAt(row, isLimit ? RowEnd::Truncated : RowEnd::Terminal);
      }
    }
  }
}

void endAtGaps(Sheet& sheet) {
  const bool cuts = !sheet.has(Role::Next) && sheet.source.resample == 0;
  for (const std::size_t column : sheet.columnsOf(Role::Step)) {
    if (cuts) {
      endAtMissingSteps(sheet, sheet.values(column));
    }
  }
  std::vector<double> rises = risesOf(sheet, sheet.seconds);
  const std::size_t count = rises.size();
  const double usual = roundedStep(quantileOf(std::move(rises), 0.5));
  if (usual > 0 && usual < 1e9) {
    sheet.stepSeconds = sheet.source.resample > 0 ? sheet.source.resample : usual;
    sheet.note(fmt::format("The times give a step of {} s.", sheet.stepSeconds));
    if (cuts) {
      endAtMissingTimes(sheet, count);
    }
  }
}

bool chainsOn(const Sheet& sheet, std::size_t row) {
  for (std::size_t column = 0; column < sheet.firstDerived; ++column) {
    const auto& next = sheet.nextColumns[column];
    if (next && !next->values.empty() && next->values[row] != sheet.values(column)[row + 1]) {
      return false;
    }
  }
  return true;
}

void endAtBrokenChains(Sheet& sheet) {
  if (!sheet.has(Role::Next) || sheet.has(Role::Episode)) {
    return;
  }
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    if (sheet.goesOn(row) && !chainsOn(sheet, row)) {
      sheet.endAt(row, RowEnd::Unmarked);
    }
  }
}

void endAtLength(Sheet& sheet) {
  if (sheet.source.episodeLength == 0) {
    return;
  }
  int length = 0;
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    if (++length == sheet.source.episodeLength) {
      sheet.endAt(row, RowEnd::Truncated);
    }
    length = sheet.goesOn(row) ? length : 0;
  }
  sheet.note(
      fmt::format("An episode is cut after {}.", counted(sheet.source.episodeLength, "row")));
}

}  // namespace pfqi
