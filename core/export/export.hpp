#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "core/base/run_control.hpp"
#include "core/run/load_policies.hpp"
#include "core/store/result_file.hpp"

namespace pfqi {

enum class ExportKind {
  Onnx,
  Header,
  CurvesCsv,
  TableCsv,
  Markdown,
  Latex,
  StudyCsv,
  BatchCsv,
  Toml
};

struct ExportFormat {
  ExportKind kind;
  std::string_view what;  ///< As `pfqi export --what` names it.
  std::string_view suffix;
  std::string_view title;

  [[nodiscard]] bool isPolicy() const { return what == "policy"; }
};

inline constexpr std::array exportFormats{
    ExportFormat{ExportKind::Onnx, "policy", ".onnx", "Policy as ONNX"},
    ExportFormat{ExportKind::Header, "policy", ".hpp", "Policy as a C++ header"},
    ExportFormat{ExportKind::CurvesCsv, "curves", ".csv", "Curves as CSV"},
    ExportFormat{ExportKind::TableCsv, "table", ".csv", "Table as CSV"},
    ExportFormat{ExportKind::Markdown, "table", ".md", "Table as Markdown"},
    ExportFormat{ExportKind::Latex, "table", ".tex", "Table as LaTeX"},
    ExportFormat{ExportKind::StudyCsv, "study", ".csv", "Study as CSV"},
    ExportFormat{ExportKind::BatchCsv, "batch", ".csv", "Batch as CSV"},
    ExportFormat{ExportKind::Toml, "experiment", ".toml", "Experiment as TOML"},
};

/// The first with the path's suffix and, unless it is empty, this `what`. Throws InputError.
const ExportFormat& findExportFormat(const std::filesystem::path& path, std::string_view what);

/// Something from a result file, ready to be written. Failures are InputErrors.
class Export {
 public:
  /// A policy is the first run's of the chosen arm.
  Export(const std::filesystem::path& result, std::span<const Task> tasks, ExportKind kind,
         const ArmChoice& choice);

  /// What to tell the user before writing, such as a large size; usually nothing.
  [[nodiscard]] const std::string& warning() const { return warning_; }
  /// The path gets a whole file, or stays as it was.
  void write(const std::filesystem::path& path, IfExists ifExists, const RunControl& control) const;

 private:
  std::function<void(const std::filesystem::path&, std::ostream&, const RunControl&)> write_;
  std::string warning_;
};

}  // namespace pfqi
