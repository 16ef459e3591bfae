#pragma once

#include <ostream>

#include "core/base/run_control.hpp"
#include "core/batch/batch.hpp"
#include "core/results/result_table.hpp"

namespace pfqi {

/// A row for each k, run, iteration and metric.
void writeCurvesCsv(const Results& results, std::ostream& out);
/// A row for each k or baseline, and metric.
void writeTableCsv(const Results& results, const Task& task, std::ostream& out);
/// In the plain form of a log, which reads back as the same batch.
void writeBatchCsv(const Batch& batch, bool actionsByNumber, std::ostream& out,
                   const RunControl& control);

// The recommended row is in bold.
void writeMarkdown(const ResultTable& table, std::ostream& out);
void writeLatex(const ResultTable& table, std::ostream& out);

}  // namespace pfqi
