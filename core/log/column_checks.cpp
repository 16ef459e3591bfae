#include "core/log/column_checks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "core/base/range.hpp"
#include "core/base/text.hpp"
#include "core/formula/formula.hpp"

namespace pfqi {
namespace {

constexpr std::array codes{999.,    999.9,        999.99,      9999.,       9999.9,     9999.99,
                           99'999., 999'999.,     9'999'999.,  99'999'999., 32'767.,    32'768.,
                           65'535., 999'999'999., 2147483647., 2147483648., 4294967295.};

/// All nines, the end of an integer's range, or near that of a float's.
bool isCode(double value) {
  const double size = std::abs(value);
  return size >= codes.front() &&
         ((size >= 1e30 && size < 1e39) || std::ranges::count(codes, size) > 0);
}

bool isFlaggedEnd(const Sheet& sheet, RowIndex row) {
  return std::ranges::any_of(sheet.columnsOf(Role::Terminated), [&](std::size_t column) {
    return column < sheet.firstDerived && sheet.values(column)[row] == 1;
  });
}

/// Whether x = r + gamma x' for some discount, with nothing after an episode's last row.
bool isReturnToGo(const Sheet& sheet, const std::vector<double>& x, double sign) {
  double squares = 0;  // Of x - r.
  double products = 0;
  double laterSquares = 0;
  double lastSquares = 0;
  double rewardSum = 0;
  double rewardSquares = 0;
  double count = 0;
  double lasts = 0;
  for (std::size_t row = 0; row < x.size(); ++row) {
    const double rest = x[row] - sign * sheet.rewards[row];
    const double later = sheet.goesOn(row) ? x[row + 1] : 0;
    if (std::isnan(rest + later)) {
      continue;
    }
    if (sheet.goesOn(row)) {
      squares += rest * rest;
      products += rest * later;
      laterSquares += later * later;
      rewardSum += sheet.rewards[row];
      rewardSquares += sheet.rewards[row] * sheet.rewards[row];
      ++count;
    } else if (sheet.ends[row] != RowEnd::Truncated || sheet.has(Role::Truncated)) {
      lastSquares += rest * rest;
      ++lasts;
    }
  }
  const double gamma = products / laterSquares;
  const double spread = rewardSquares - rewardSum * rewardSum / count;
  return count >= 10 && gamma > 0.3 && gamma < 1.01 && spread > 1e-9 * rewardSquares &&
         squares - gamma * products < 0.01 * spread &&
         lastSquares <= 0.001 * lasts * laterSquares / count;
}

bool isEpisodeReturn(const Sheet& sheet, const std::vector<double>& x, double sign) {
  Range totals = Range::none();
  double sum = 0;
  double size = 0;
  for (std::size_t row = 0; row < x.size(); ++row) {
    const double reward = std::isnan(sheet.rewards[row]) ? 0 : sheet.rewards[row];
    sum += sign * reward;
    size += std::abs(reward);
    if (sheet.goesOn(row) ? x[row] != x[row + 1] : !(std::abs(x[row] - sum) <= 0.01 * size)) {
      return false;
    }
    if (!sheet.goesOn(row)) {
      totals.add(sum);
      sum = size = 0;
    }
  }
  return totals.span() > 0 && 2 * std::ranges::count(sheet.ends, RowEnd::None) >= std::ssize(x);
}

}  // namespace

void leaveOutIfEmpty(Sheet& sheet, std::size_t column) {
  if (sheet.columns[column]->fault.empty() &&
      std::ranges::all_of(sheet.values(column), [](double x) { return std::isnan(x); })) {
    sheet.preview.roles[column] = Role::Ignore;
    sheet.note(fmt::format("{} is empty, so it is left out.", sheet.quoted(column)));
  }
}

void readNumbersWithUnit(Sheet& sheet, std::size_t column) {
  const Column& written = *sheet.columns[column];
  Column read = emptyLike(written);
  std::vector<double> numbers;
  for (std::string_view word : written.words) {
    std::string_view sign;
    for (const std::string_view currency : {"$", "€", "£"}) {
      sign = word.starts_with(currency) ? currency : sign;
    }
    word = trimmed(word.substr(sign.size()));
    const std::size_t end = std::min(word.find_first_not_of("+-.0123456789"), word.size());
    const std::optional<double> number = plainNumber<double>(word.substr(0, end));
    const std::string unit = fmt::format("{}{}", sign, trimmed(word.substr(end)));
    if (!number || (!numbers.empty() && unit != read.unit)) {
      return;
    }
    read.unit = unit;
    numbers.push_back(*number);
  }
  read.kind = Column::Kind::Numbers;
  read.words.clear();
  for (const double word : written.values) {
    read.values.push_back(std::isnan(word) ? word : numbers[static_cast<std::size_t>(word)]);
  }
  sheet.note(
      fmt::format("{} is taken as numbers, in {}.", sheet.quoted(column), excerpt(read.unit)));
  if (sheet.guessed[column] && sheet.preview.statesByDefault) {
    sheet.preview.roles[column] = Role::State;
  }
  sheet.columns[column] = std::make_shared<const Column>(std::move(read));
}

void leaveOutIfRowNumber(Sheet& sheet, std::size_t column) {
  const std::vector<double>& x = sheet.values(column);
  const auto isNoCount = [](double before, double after) { return after != before + 1; };
  if (x.size() >= 30 && (x[0] == 0 || x[0] == 1) &&
      std::ranges::adjacent_find(x, isNoCount) == x.end()) {
    sheet.preview.roles[column] = Role::Ignore;
    sheet.note(fmt::format("{} only counts the rows, so it is left out.", sheet.quoted(column)));
  }
}

void blankSentinels(Sheet& sheet, std::size_t column) {
  const std::vector<double>& x = sheet.values(column);
  if (const Range all = rangeOf(x); std::max(-all.low, all.high) < codes.front()) {
    return;
  }
  Range usual = Range::none();
  std::vector<RowIndex> rows;
  for (RowIndex row = 0; row < x.size(); ++row) {
    isCode(x[row]) ? rows.push_back(row) : usual.add(x[row]);
  }
  const double scale = usual.span() > 0 ? usual.span() : std::max(1.0, std::abs(usual.low));
  std::erase_if(rows, [&](RowIndex row) { return !(usual.distanceTo(x[row]) > 5 * scale); });
  if (rows.empty()) {
    return;
  }
  const std::string finding = fmt::format("{} is {:.10g} at {}, far from its other values",
                                          sheet.quoted(column), x[rows[0]], sheet.placesOf(rows));
  const Role role = sheet.preview.roles[column];
  const bool isMeant = role == Role::Reward || role == Role::Cost
                           ? rows.size() > 1 || isFlaggedEnd(sheet, rows[0])
                           : usual.span() == 0 && rows.size() > 1;
  if (isMeant) {
    sheet.note(finding + ". It recurs or ends an episode, so it is kept.");
    return;
  }
  sheet.note(finding + ", and is taken as missing.");
  std::vector<double> mended = x;
  for (const RowIndex row : rows) {
    mended[row] = NAN;
  }
  sheet.setValues(column, std::move(mended));
}

void nameLoneOutlier(Sheet& sheet, std::size_t column) {
  const std::vector<double>& x = sheet.values(column);
  // Only an end of the range can be far from all the others.
  const Range all = rangeOf(x);
  const double extreme = all.high >= -all.low ? all.high : all.low;
  const auto found = std::ranges::find(x, extreme);
  if (x.size() < 30 || found == x.end() || isCode(extreme)) {
    return;
  }
  const auto largest = static_cast<RowIndex>(found - x.begin());
  Range others = rangeOf({x.begin(), found});
  others.add(rangeOf({found + 1, x.end()}));
  if (others.span() > 0 && others.distanceTo(extreme) > 50 * others.span()) {
    sheet.note(
        fmt::format("{} is {:.10g} at {}, far from its other values. It is kept: empty the cell if "
                    "it is a fault.",
                    sheet.quoted(column), x[largest], sheet.placesOf({&largest, 1})));
  }
}

void leaveOutIfForetelling(Sheet& sheet, std::size_t column) {
  const std::vector<double>& x = sheet.values(column);
  // What a formula makes of the state is no secret, such as the progress towards a goal.
  if (!sheet.source.reward.empty() &&
      sheet.source.reward.find(sheet.preview.names[column]) != std::string::npos) {
    return;
  }
  for (const double sign : {1, -1}) {
    if (isReturnToGo(sheet, x, sign) || isEpisodeReturn(sheet, x, sign)) {
      sheet.preview.roles[column] = Role::Ignore;
      sheet.note(fmt::format(
          "{} foretells the rewards, being a sum of those to come, so it is left out of the state.",
          sheet.quoted(column)));
      return;
    }
  }
}

void nameRunningTotal(Sheet& sheet, std::size_t column) {
  const std::vector<double>& x = sheet.values(column);

  std::size_t rises = 0;
  for (std::size_t row = 0; row < x.size(); ++row) {
    if (sheet.goesOn(row)) {
      if (std::abs(x[row + 1]) < std::abs(x[row])) {
        return;
      }

      rises += std::abs(x[row + 1]) > std::abs(x[row]) ? 1 : 0;
    }
  }
  if (rises >= 8 && 2 * rises > x.size() && !sheet.preview.fixedLayout) {
    sheet.note(fmt::format(
        fmt::runtime(sheet.preview.roles[column] == Role::Cost
                         ? "{0} only grows, like a running total. If it is one, give the reward as "
                           "the formula prev({1}) - {1}."
                         : "{0} only grows, like a running total. If it is one, give the reward as "
                           "the formula {1} - prev({1})."),
        sheet.quoted(column), oneLine(formulaName(sheet.preview.nameOf(column)))));
  }
}

}  // namespace pfqi
