#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <optional>
#include <ostream>
#include <span>
#include <string>
#include <string_view>

#include "core/base/job_control.hpp"
#include "core/run/policy_archive.hpp"
#include "core/shrink/shrink.hpp"
#include "core/store/result_file.hpp"

namespace pfqi {

enum class ExportKind {
  C,
  StructuredText,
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
  /// Whether it holds the policy shrunk to one small tree.
  [[nodiscard]] bool isSmall() const {
    return kind == ExportKind::C || kind == ExportKind::StructuredText;
  }
};

inline constexpr std::array exportFormats{
    ExportFormat{ExportKind::C, "policy", ".h", "Small controller as C"},
    ExportFormat{ExportKind::StructuredText, "policy", ".st",
                 "Small controller as Structured Text"},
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

/// What exporting the advised policy throws when the verdict is against it.
class AdvisedAgainst : public InputError {
 public:
  AdvisedAgainst(const std::string& message, Choice best) : InputError(message), best_(best) {}

  /// The candidate that came nearest.
  [[nodiscard]] Choice best() const { return best_; }

 private:
  Choice best_;
};

/// What exporting a small controller throws when no size is asked for, and none is good enough.
class NoTreeSuffices : public InputError {
 public:
  NoTreeSuffices(const std::string& message, int leaves) : InputError(message), leaves_(leaves) {}

  /// Of the tree that came nearest.
  [[nodiscard]] int leaves() const { return leaves_; }

 private:
  int leaves_;
};

struct PolicyRequest {
  ChoiceRequest choice;
  std::optional<int> leaves;  ///< The most in a small controller; by default, the advised size.
  std::shared_ptr<const Shrinking> shrinking;  ///< If that has been done already, of this choice.
};

/// Which policy an export holds, and what is known of it.
struct ExportedChoice {
  Choice choice;
  std::string description;
  std::optional<Estimate> earned;  ///< By what is written, if anything has played that.
  JudgeKind judge = JudgeKind::Index;
  std::shared_ptr<const Shrinking> shrinking;  ///< Of a small controller.
  std::size_t size = 0;                        ///< Its position there.
};

/// Something from a result file, ready to be written. Failures are InputErrors.
class Export {
 public:
  /// A policy is the first run's. Unless one is asked for, it is the advised one, and is refused if
  /// the verdict is against it.
  Export(const std::filesystem::path& path, const StoredResult& result, const ExportFormat& format,
         const PolicyRequest& request, JobControl& control);

  /// Empty for anything but a policy.
  [[nodiscard]] const std::optional<ExportedChoice>& policy() const { return policy_; }

  /// What to tell the user before writing, such as a large size; usually nothing.
  [[nodiscard]] const std::string& warning() const { return warning_; }
  /// The path gets a whole file, or stays as it was. It may not be the result, or a file that the
  /// result was learned from.
  void write(const std::filesystem::path& path, IfExists ifExists, const RunControl& control) const;

 private:
  void prepareWhole(const Problem& problem, ExportKind kind, const LearnedPolicy& learned,
                    const RunControl& control);
  void prepareSmall(const Problem& problem, ExportKind kind, std::optional<int> leaves);

  std::function<void(const std::filesystem::path&, std::ostream&, const RunControl&)> write_;
  std::vector<std::string> inputs_;
  std::optional<ExportedChoice> policy_;
  std::string warning_;
};

}  // namespace pfqi
