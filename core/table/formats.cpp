#include "core/table/formats.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include <fmt/format.h>

#include "core/base/input_error.hpp"
#include "core/base/text.hpp"
#include "core/table/csv_table.hpp"
#include "core/table/hdf5_table.hpp"
#include "core/table/npz_table.hpp"
#include "core/table/workbook.hpp"
#include "core/table/zip_archive.hpp"

namespace pfqi {
namespace {

namespace fs = std::filesystem;

enum class Reader { None, Text, Workbook, Npz, Hdf5 };

struct Format {
  std::string_view name;
  std::string_view suffixes;
  std::string_view signature;
  Reader reader = Reader::None;
  std::string_view conversion;  // With {} for the file's name.
};

constexpr Format unread(std::string_view name, std::string_view suffixes,
                        std::string_view signature, std::string_view conversion) {
  return {name, suffixes, signature, Reader::None, conversion};
}

constexpr std::string_view zipSignature = "PK\x03\x04";

// clang-format off
constexpr std::array formats{
    Format{"text", ".csv .tsv .txt .gz", "\x1F\x8B", Reader::Text},
    Format{"a workbook", ".xlsx .xlsm", "", Reader::Workbook},
    Format{"a NumPy archive", ".npz", "", Reader::Npz},
    Format{"an HDF5 file", ".h5 .hdf5 .hdf", "\x89HDF", Reader::Hdf5},
    unread("a Parquet file", ".parquet .pq", "PAR1\x15",
           "in Python: pandas.read_parquet({}).to_csv('log.csv')"),
    unread("an Arrow or Feather file", ".arrow .feather", "ARROW1",
           "in Python: pandas.read_feather({}).to_csv('log.csv')"),
    unread("an old or locked Excel workbook", ".xls .xlsb", "\xD0\xCF\x11\xE0",
           "in a spreadsheet: save {} as .xlsx, with no password"),
    unread("an OpenDocument spreadsheet", ".ods", "", "in a spreadsheet: save {} as .xlsx"),
    unread("a Python pickle", ".pkl .pickle", "",
           "in Python, if you trust it: pandas.DataFrame(pandas.read_pickle({})).to_csv('log.csv')"),
    unread("a PyTorch file", ".pt .pth", "",
           "in Python: numpy.savez('log.npz', **torch.load({}, weights_only=True))"),
    unread("a single NumPy array", ".npy", "\x93NUMPY",
           "in Python: numpy.savez('log.npz', x=numpy.load({}))"),
    unread("a MATLAB file", ".mat", "MATLAB 5.0 MAT",
           "in MATLAB: writetable(struct2table(load({})), 'log.csv')"),
    unread("JSON", ".json", "", "in Python: pandas.read_json({}).to_csv('log.csv')"),
    unread("JSON Lines", ".jsonl .ndjson", "{\"",
           "in Python: pandas.read_json({}, lines=True).to_csv('log.csv')"),
    unread("XML", ".xml", "<?xml", "in Python: pandas.read_xml({}).to_csv('log.csv')"),
    unread("an SQLite database", ".db .sqlite .sqlite3", "",
           "with: sqlite3 -header -csv {} 'select * from TABLE' > log.csv"),
    unread("an R data file", ".rds", "", "in R: write.csv(readRDS({}), 'log.csv')"),
    unread("a TDMS file", ".tdms", "TDSm",
           "in Python: nptdms.TdmsFile({}).as_dataframe().to_csv('log.csv')"),
    unread("an MDF file", ".mf4 .mdf", "MDF     ",
           "in Python: asammdf.MDF({}).to_dataframe().to_csv('log.csv')"),
    unread("a ROS bag", ".bag", "#ROSBAG", "with: rostopic echo -p -b {} /TOPIC > log.csv"),
    unread("a bzip2 file", ".bz2", "BZh91AY", "with: bunzip2 {}"),
    unread("an xz file", ".xz", "\xFD" "7zXZ", "with: unxz {}"),
    unread("a Zstandard file", ".zst", "\x28\xB5\x2F\xFD", "with: unzstd {}"),
    unread("a 7-Zip archive", ".7z", "7z\xBC\xAF", "with: 7z x {}"),
    unread("a tar archive", ".tar .tgz", "", "with: tar xf {}"),
    unread("a ZIP archive", ".zip", zipSignature, "with: unzip {}"),
};
// clang-format on

const Format* withSuffix(std::string_view suffix) {
  const auto* found = std::ranges::find_if(formats, [&](const Format& format) {
    return std::ranges::count(words(format.suffixes, " "), suffix) > 0;
  });
  return found == formats.end() ? nullptr : found;
}

const Format* bySuffix(const fs::path& path) {
  const std::string name = lowerCase(path.filename().string());
  return withSuffix(name.ends_with(".tar.gz") ? ".tgz" : fs::path(name).extension().string());
}

const Format* bySignature(const fs::path& path) {
  std::string start(16, '\0');
  std::error_code error;
  if (fs::is_regular_file(path, error)) {
    std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  }
  const auto* found = std::ranges::find_if(formats, [&](const Format& format) {
    return !format.signature.empty() && start.starts_with(format.signature);
  });
  return found == formats.end() ? nullptr : found;
}

/// Many formats are ZIP archives, and their entries tell them apart.
const Format* byEntries(const fs::path& path) {
  const ZipArchive archive(path);
  if (std::ranges::count(archive.names(), "xl/workbook.xml") > 0) {
    return withSuffix(".xlsx");
  }
  const bool arrays = std::ranges::all_of(
      archive.names(), [](const std::string& name) { return name.ends_with(".npy"); });
  return withSuffix(arrays ? ".npz" : ".zip");
}

/// A file's contents outrank its name, unless the name is the more exact.
Reader readerOf(const fs::path& path) {
  if (std::error_code error; !fs::exists(path, error)) {
    throw InputError((error ? error.message() : "No such file or directory") + '.');
  }
  const Format* named = bySuffix(path);
  const Format* shown = bySignature(path);
  shown = shown != nullptr && shown->signature == zipSignature ? byEntries(path) : shown;
  const bool nameDecides =
      shown == nullptr || (named != nullptr && named->reader == Reader::None &&
                           (shown->reader == Reader::None || shown->reader == Reader::Text));
  const Format* format = nameDecides ? named : shown;
  if (format != nullptr && format->reader == Reader::None) {
    throw InputError(fmt::format(
        "It is {}, which PFQI does not read. Convert it {}", format->name,
        replaced(format->conversion, "{}", "'" + oneLine(path.filename().string()) + "'")));
  }
  return format == nullptr ? Reader::Text : format->reader;
}

}  // namespace

Table readFile(const fs::path& path, Calendar& calendar, JobControl& control) {
  switch (readerOf(path)) {
    case Reader::Npz:
      return readNpz(path, control);
    case Reader::Hdf5:
      return readHdf5(path, control);
    case Reader::Workbook: {
      const Worksheet sheet = readWorkbook(path, control);
      Table table = tableOf(sheet.text, calendar, control);
      table.readings.insert(table.readings.begin(), sheet.reading.empty() ? 0 : 1, sheet.reading);
      return table;
    }
    default:
      return tableOf(CsvFile(path), calendar, control);
  }
}

CsvFile openAsText(const fs::path& path, JobControl& control) {
  const Reader reader = readerOf(path);
  if (reader != Reader::Text && reader != Reader::Workbook) {
    throw InputError("It holds arrays, where rows of text or a workbook are needed.");
  }
  return reader == Reader::Text ? CsvFile(path) : readWorkbook(path, control).text;
}

bool isNamedAsTable(const fs::path& path) {
  const Format* format = bySuffix(path);
  return format != nullptr && format->reader != Reader::None;
}

bool isKnownFormat(const fs::path& path) {
  return bySuffix(path) != nullptr || bySignature(path) != nullptr;
}

}  // namespace pfqi
