#pragma once

#include "core/task/task.hpp"

namespace pfqi {

/// The MDP of Proposition B.1 in Metelli et al. (2020), with R = 1: any k above 1 loses as much as
/// persistence ever can.
Task counterExampleTask();

}  // namespace pfqi
