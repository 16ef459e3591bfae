#pragma once

namespace pfqi {

/// A picture of one moment of a task, as plain shapes.
struct Scene {};

}  // namespace pfqi
