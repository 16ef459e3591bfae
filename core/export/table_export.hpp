#pragma once

#include <ostream>

#include "core/base/run_control.hpp"
#include "core/batch/batch.hpp"
#include "core/results/figure.hpp"
#include "core/results/result_table.hpp"

namespace pfqi {

/// A row for each arm, run, iteration and metric.
void writeCurvesCsv(const Results& results, std::ostream& out);
/// A row for each arm or baseline, and metric.
void writeTableCsv(const Problem& problem, const Summary& summary, std::ostream& out);
/// A row for each point of the study's figures, and for each pair.
void writeStudyCsv(const Results& results, std::span<const ExactPersistence> exact,
                   std::ostream& out);
/// In the plain form of a log, which reads back as the same batch.
void writeBatchCsv(const Batch& batch, bool actionsByNumber, std::ostream& out,
                   const RunControl& control);

void writeMarkdown(const TextTable& table, std::ostream& out);
void writeLatex(const TextTable& table, std::ostream& out);

}  // namespace pfqi
