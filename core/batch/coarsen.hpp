#pragma once

#include "core/batch/batch.hpp"

namespace pfqi {

/// How many of a batch's steps to take as one. Where a plant takes hundreds of them to respond, one
/// step shows little but noise, and a fit to that sees a pull to the mean. It is 1 or a power of
/// two.
int suitableSpan(const Batch& batch);

/// Each transition stands for `span` consecutive ones, with their commonest action and their
/// discounted rewards. Any that are left over before a cut are left out. Throws InputError if none
/// remains.
Batch coarsen(const Batch& batch, int span, double gamma);

/// The median number of steps for which an action is kept.
int typicalHold(const Batch& batch);

}  // namespace pfqi
