#include "core/table/zip_archive.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <zip.h>

#include "core/base/input_error.hpp"
#include "core/base/memory.hpp"
#include "core/csv/text_stream.hpp"

namespace pfqi {
namespace {

constexpr std::size_t pieceBytes = std::size_t{1} << 20;

[[noreturn]] void refuse(std::string_view cause) {
  throw InputError(fmt::format("It is damaged, cut short or locked by a password ({}).", cause));
}

}  // namespace

ZipArchive::ZipArchive(const std::filesystem::path& path) {
  zip_t* opened = zip_open(path.c_str(), ZIP_RDONLY, nullptr);
  if (opened == nullptr) {
    refuse("it does not open as a ZIP archive");
  }
  zip_.reset(opened, zip_discard);
  std::error_code error;
  const std::uintmax_t packed = std::filesystem::file_size(path, error);
  std::uintmax_t unpacked = 0;
  for (zip_int64_t index = 0; index < zip_get_num_entries(opened, 0); ++index) {
    zip_stat_t entry;
    if (zip_stat_index(opened, index, 0, &entry) != 0) {
      refuse(zip_strerror(opened));
    }
    names_.emplace_back(entry.name);
    requireModestGrowth(packed, entry.size);  // So that the sum cannot wrap round.
    requireModestGrowth(packed, unpacked += entry.size);
  }
}

std::string ZipArchive::read(const std::string& name, JobControl& control) const {
  zip_stat_t entry;
  if (zip_stat(zip_.get(), name.c_str(), 0, &entry) != 0) {
    return {};
  }
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(zip_.get(), entry.index, 0), zip_fclose);
  if (!file) {
    refuse(zip_strerror(zip_.get()));
  }
  requireMemory(4 * entry.size, "Unpacking it");
  // Asking for a byte more reaches the checksum, and finds an entry that understates its size.
  std::string bytes(entry.size + 1, '\0');
  std::size_t done = 0;
  for (zip_int64_t count = 1; count > 0 && done < bytes.size(); done += count) {
    control.reach(static_cast<double>(done) / static_cast<double>(bytes.size()));
    count = zip_fread(file.get(), &bytes[done], std::min(pieceBytes, bytes.size() - done));
    if (count < 0) {
      refuse(zip_file_strerror(file.get()));
    }
  }
  if (done != entry.size) {
    refuse("an entry has not the size that it claims");
  }
  bytes.pop_back();
  return bytes;
}

}  // namespace pfqi
