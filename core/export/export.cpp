#include "core/export/export.hpp"

#include <cerrno>
#include <fstream>
#include <system_error>

#include <fmt/format.h>

#include "core/base/memory.hpp"
#include "core/base/staged_file.hpp"
#include "core/base/text.hpp"
#include "core/experiment/experiment_toml.hpp"
#include "core/export/device_export.hpp"
#include "core/export/exported_policy.hpp"
#include "core/export/table_export.hpp"
#include "core/results/advice_text.hpp"
#include "core/results/number_text.hpp"
#include "core/run/policy_archive.hpp"
#include "core/shrink/shrink_report.hpp"

namespace pfqi {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largeBytes = 50'000'000;

void requireExportable(const StoredResult& result, const Summary& summary,
                       const ChoiceRequest& request) {
  if (result.problem.model) {
    throw InputError(
        "An OFVI policy cannot be exported: it simulates its options at every decision.");
  }
  if (!request.arm && summary.advice && !summary.advice->favoursChoice()) {
    const AdviceText text = adviceText(result.problem, result.results, summary);
    throw AdvisedAgainst(fmt::format("No policy is advised. {} {}", text.headline, text.evidence),
                         summary.advice->choice);
  }
}

/// Its sentences about the policy begin with `subject`.
ExportedChoice standingOf(const Problem& problem, const Summary& summary, Choice choice,
                          std::string_view subject) {
  ExportedChoice own{choice};
  const std::optional<Advice>& advice = summary.advice;
  const bool advised = advice && advice->choice == choice;
  const std::map<int, Estimate>& played = summary.arms[choice.arm].returnsAt;
  if (advised && advice->judge != JudgeKind::Index) {
    own.earned = advice->earned;
    own.judge = advice->judge;
  } else if (played.contains(choice.runAt)) {
    own.earned = {played.at(choice.runAt).mean};
    own.judge = problem.measuresInTwin() ? JudgeKind::Twin : JudgeKind::Simulator;
  }
  const std::string earns =
      own.earned ? fmt::format("{} in the {}", estimateText(*own.earned), nameOf(own.judge)) : "";
  own.description = fmt::format(
      "{}. {} {}", choiceText(problem, choice), subject,
      advice && advice->verdict == Verdict::Unproven ? "is unproven: try it only under supervision."
      : !advised                                     ? fmt::format("is not the advised choice{}.",
                               own.earned ? ", and earns about " + earns : "")
      : advice->verdict == Verdict::Unchecked
          ? "is unchecked: B_k chose it from the batch alone."
          : fmt::format("earns {}, and the verdict is {}.", earns, nameOf(advice->verdict)));
  return own;
}

std::string originText(const Problem& problem) {
  const std::string& reward = problem.experiment.log.reward;
  return fmt::format("Version {} learned it from {}{}.", PFQI_VERSION, problem.subject.title(),
                     reward.empty() ? "" : ", for the reward " + reward);
}

void writeOfResults(ExportKind kind, const fs::path& path, const StoredResult& result,
                    std::ostream& out, const RunControl& control) {
  const Problem& problem = result.problem;
  switch (kind) {
    case ExportKind::CurvesCsv:
      return writeCurvesCsv(result.results, out);
    case ExportKind::TableCsv:
      return writeTableCsv(problem, summarize(result.results), out);
    case ExportKind::Markdown:
      return writeMarkdown(resultTable(problem, summarize(result.results)), out);
    case ExportKind::Latex:
      return writeLatex(resultTable(problem, summarize(result.results)), out);
    case ExportKind::StudyCsv:
      return writeStudyCsv(result.results, exactValuesOf(problem, control), out);
    case ExportKind::BatchCsv:
      // Numbers keep a task's named actions in its own order, where words would be sorted.
      return writeBatchCsv(
          *problem.firstBatch(readFingerprints(path), control),
          problem.experiment.task != logTaskName && !problem.spaces.actions.numeric(), out,
          control);
    default:
      out << toToml(problem.experiment);
  }
}

}  // namespace

const ExportFormat& findExportFormat(const fs::path& path, std::string_view what) {
  const std::string suffix = lowerCase(path.extension().string());
  std::vector<std::string> known;
  for (const ExportFormat& format : exportFormats) {
    if (format.suffix == suffix && (what.empty() || format.what == what)) {
      return format;
    }
    known.push_back(fmt::format("{} as {}", format.what, format.suffix));
  }
  throw InputError(fmt::format("Cannot export {} to \"{}\". The exports are {}.",
                               what.empty() ? "anything" : what, path.string(),
                               fmt::join(known, ", ")));
}

Export::Export(const fs::path& path, const StoredResult& result, const ExportFormat& format,
               const PolicyRequest& request, JobControl& control)
    : inputs_(result.problem.experiment.files()) {
  inputs_.push_back(path);
  if (!format.isPolicy()) {
    write_ = [=, kind = format.kind](const fs::path&, std::ostream& out, const RunControl& own) {
      writeOfResults(kind, path, result, out, own);
    };
    return;
  }
  const Problem& problem = result.problem;
  const Summary summary = summarize(result.results);
  requireExportable(result, summary, request.choice);
  const Choice choice = choiceOf(result.results, request.choice);
  policy_ = standingOf(problem, summary, choice, format.isSmall() ? "The teacher" : "It");
  const LearnedPolicy learned = PolicyArchive(path, problem).require(choice.arm, control);
  if (const int last = problem.arms[choice.arm].finalIteration; learned.iteration < last) {
    warning_ = fmt::format("The policy is unfinished: it is from iteration {} of {}.",
                           learned.iteration, last);
  }
  if (!format.isSmall()) {
    prepareWhole(problem, format.kind, learned, control);
    return;
  }
  policy_->shrinking = request.shrinking
                           ? request.shrinking
                           : std::make_shared<const Shrinking>(
                                 shrink(problem, choice, learned.q, request.leaves, control));
  prepareSmall(problem, format.kind, request.leaves);
}

void Export::prepareWhole(const Problem& problem, ExportKind kind, const LearnedPolicy& learned,
                          const RunControl& control) {
  ExportedChoice& own = policy_.value();
  own.description = "This is " + own.description;
  const ExportedPolicy policy{
      .forest = std::dynamic_pointer_cast<const ForestQ>(learned.q),
      .network = std::dynamic_pointer_cast<const NetworkQ>(learned.q),
      .learnedAt = problem.arms[own.choice.arm].persistence,
      .persistence = own.choice.runAt,
      .iteration = learned.iteration,
      .gamma = problem.experiment.timing.baseGamma(),
      .stateNames = problem.spaces.stateNames,
      .stepSeconds = problem.spaces.stepSeconds,
      .derived = problem.experiment.log.derive,
      .standing = own.description,
      .known = knownStatesOf(problem, greedyPolicy(learned.q), own.choice.runAt, control).ranges()};
  const bool onnx = kind == ExportKind::Onnx;
  if (const std::size_t bytes = onnx ? estimateOnnxBytes(policy) : estimateHeaderBytes(policy);
      bytes >= largeBytes) {
    warning_ = trimmed(fmt::format(
        "The file will take about {}. Fewer trees or larger leaves make a smaller policy. {}",
        sizeText(bytes), warning_));
  }
  write_ = [=](const fs::path& file, std::ostream& out, const RunControl&) {
    onnx ? writeOnnx(policy, out) : writeHeader(policy, file.stem().string(), out);
  };
}

void Export::prepareSmall(const Problem& problem, ExportKind kind, std::optional<int> leaves) {
  ExportedChoice& own = policy_.value();
  const Shrinking& shrinking = *own.shrinking;
  if (!leaves && !shrinking.advised) {
    throw NoTreeSuffices(fmt::format("{} {}", shrinkHeadline(shrinking),
                                     evidenceText(problem.spaces, shrinking, shrinking.best())),
                         shrinking.sizes[shrinking.best()].tree->leaves());
  }
  own.size = leaves ? shrinking.largestWithin(*leaves) : *shrinking.advised;
  const SmallController& small = shrinking.sizes[own.size];
  own.earned = small.earned;
  own.judge = shrinking.judge;
  own.description = fmt::format("It copies a teacher: {} {}", own.description,
                                evidenceText(problem.spaces, shrinking, own.size));
  if (small.earned && !small.isGoodEnough()) {
    own.description =
        "It is not good enough to stand in for its teacher, so no verdict holds for it. " +
        own.description;
    warning_ = trimmed(fmt::format("This tree is not good enough to stand in for the policy. {} {}",
                                   evidenceText(problem.spaces, shrinking, own.size), warning_));
  }
  if (shrinking.judge == JudgeKind::Twin) {
    own.description += " A twin is only a model, learned from a log.";
  }
  const DeviceController controller{small,
                                    problem.spaces,
                                    own.choice.runAt,
                                    problem.experiment.log.derive,
                                    originText(problem),
                                    own.description};
  write_ = [=](const fs::path& file, std::ostream& out, const RunControl&) {
    (kind == ExportKind::C ? writeC : writeStructuredText)(controller, file.stem().string(), out);
  };
}

void Export::write(const fs::path& path, IfExists ifExists, const RunControl& control) const {
  requireNoneOf(path, inputs_);
  StagedFile file(path);
  std::ofstream out(file.path(), std::ios::binary);
  write_(path, out, control);
  out.close();
  if (!out) {
    throw std::runtime_error(fmt::format("Cannot write \"{}\". {}.", path.string(),
                                         std::generic_category().message(errno)));
  }
  control.poll();
  file.publish(ifExists);
}

}  // namespace pfqi
