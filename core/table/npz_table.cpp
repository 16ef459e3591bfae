#include "core/table/npz_table.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/arrays.hpp"
#include "core/table/zip_archive.hpp"

namespace pfqi {
namespace {

std::uint64_t bitsOf(std::string_view bytes, bool bigEndian) {
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    bits = bits << 8 | static_cast<std::uint8_t>(bytes[bigEndian ? at : bytes.size() - 1 - at]);
  }
  return bits;
}

double halfPrecision(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<double>((bits & 1023) + (exponent > 0 ? 1024 : 0));
  const double size =
      exponent == 31 ? std::nan("") : std::ldexp(fraction, std::max(exponent, 1) - 25);
  return bits >> 15 != 0 ? -size : size;
}

/// A type as NumPy writes it: "<f8", "|b1", "<M8[ns]".
struct Type {
  explicit Type(std::string_view text) {
    if (text.size() < 2) {
      return;
    }
    bigEndian = text[0] == '>';
    kind = text[1];
    const std::vector<std::string_view> parts = words(text.substr(2), "[]");
    size = parts.empty() ? 0 : plainNumber<std::size_t>(parts.front()).value_or(0);
    static const std::map<std::string_view, double> units{
        {"D", 1.0 / 86'400}, {"h", 1.0 / 3600}, {"m", 1.0 / 60}, {"s", 1},
        {"ms", 1e3},         {"us", 1e6},       {"ns", 1e9}};
    perSecond = parts.size() == 2 && units.contains(parts[1]) ? units.at(parts[1]) : 0;
  }

  [[nodiscard]] bool isNumeric() const {
    const bool time = (kind == 'M' || kind == 'm') && perSecond > 0;
    return std::has_single_bit(size) && size <= 8 &&
           (time || kind == 'b' || kind == 'i' || kind == 'u' || (kind == 'f' && size > 1));
  }

  [[nodiscard]] double valueOf(std::string_view bytes) const {
    const std::uint64_t bits = bitsOf(bytes, bigEndian);
    if (kind == 'f') {
      return size == 8   ? std::bit_cast<double>(bits)
             : size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                         : halfPrecision(bits);
    }
    if (kind == 'u' || kind == 'b') {
      return static_cast<double>(bits);
    }
    const std::size_t spare = 64 - 8 * size;
    const std::int64_t count = static_cast<std::int64_t>(bits << spare) >> spare;
    if (kind == 'i') {
      return static_cast<double>(count);
    }
    return count == INT64_MIN ? std::nan("") : static_cast<double>(count) / perSecond;
  }

  bool bigEndian = false;
  char kind = 'V';
  std::size_t size = 0;
  double perSecond = 0;
};

/// One entry of the archive: a header that is a Python dictionary, and then the values.
class NpyFile {
 public:
  NpyFile(std::string name, std::string_view bytes) : name_(std::move(name)) {
    require(bytes.size() >= 12 && bytes.starts_with("\x93NUMPY"));
    const std::size_t start = bytes[6] == 1 ? 10 : 12;
    const std::size_t length = bitsOf(bytes.substr(8, start - 8), false);
    require(length <= bytes.size() - start);
    header_ = bytes.substr(start, length);
    values_ = bytes.substr(start + length);
    for (const std::string_view text : words(field("'shape':", '(', ')'), ", L")) {
      const auto extent = plainNumber<std::uint32_t>(text);
      require(extent.has_value());
      shape_.push_back(*extent);
    }
    shape_.resize(std::max<std::size_t>(shape_.size(), 1), 1);
    for (const std::size_t extent : std::span(shape_).subspan(1)) {
      width_ = std::min(width_ * extent, maxArrayWidth + 1);
    }
  }

  /// Empty if it can be read.
  [[nodiscard]] std::string obstacle() const {
    if (type().kind == 'O') {
      return "pickled objects, which are not safe to open";
    }
    if (!type().isNumeric()) {
      return "not plain numbers";
    }
    return width_ > maxArrayWidth ? fmt::format("over {} values in a row", maxArrayWidth) : "";
  }

  [[nodiscard]] Array read(JobControl& control) const {
    const Type cell = type();
    const std::size_t rows = shape_.front();
    require(rows * width_ * cell.size <= values_.size());
    const bool byColumns = header_.find("'fortran_order': True") != std::string_view::npos;
    Array array(name_, rows, width_);
    for (std::size_t column = 0; column < width_; ++column) {
      control.poll();
      array.columns[column].kind = cell.kind == 'M' ? Column::Kind::Times : Column::Kind::Numbers;
      const std::size_t first = byColumns ? rows * transposed(column) : column;
      for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t at = first + row * (byColumns ? 1 : width_);
        array.set(row, column, cell.valueOf(values_.substr(at * cell.size, cell.size)));
      }
    }
    return array;
  }

 private:
  void require(bool sound) const {
    if (!sound) {
      throw InputError(fmt::format("Its array {} is damaged.", excerpt(name_)));
    }
  }

  /// Empty unless the key's value starts with `open`.
  [[nodiscard]] std::string_view field(std::string_view key, char open, char close) const {
    const std::size_t at = header_.find(key);
    require(at != std::string_view::npos);
    const std::string_view rest = trimmed(header_.substr(at + key.size()));
    return rest.starts_with(open) ? rest.substr(1, rest.find(close, 1) - 1) : std::string_view();
  }

  [[nodiscard]] Type type() const { return Type(field("'descr':", '\'', '\'')); }

  /// Where a value of a row stands when the first index runs fastest.
  [[nodiscard]] std::size_t transposed(std::size_t column) const {
    std::size_t place = 0;
    for (std::size_t axis = shape_.size() - 1; axis > 0; --axis) {
      place = place * shape_[axis] + column % shape_[axis];
      column /= shape_[axis];
    }
    return place;
  }

  std::string name_;
  std::string_view header_;
  std::string_view values_;
  std::vector<std::size_t> shape_;
  std::size_t width_ = 1;
};

}  // namespace

Table readNpz(const std::filesystem::path& path, JobControl& control) {
  const ZipArchive archive(path);
  std::vector<Array> arrays;
  std::vector<std::string> leftOut;
  for (const std::string& entry : archive.names()) {
    if (!entry.ends_with(".npy")) {
      continue;
    }
    const std::string name = entry.substr(0, entry.size() - 4);
    const std::string bytes = archive.read(entry, control);
    const NpyFile file(name, bytes);
    if (const std::string obstacle = file.obstacle(); obstacle.empty()) {
      arrays.push_back(file.read(control));
    } else {
      leftOut.push_back(fmt::format("{} ({})", excerpt(name), obstacle));
    }
  }
  return tableOfArrays(std::move(arrays), std::move(leftOut));
}

}  // namespace pfqi
