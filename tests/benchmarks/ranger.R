# Prints the seconds of a persistent and of an optimal iteration on the arrays that peer.py wrote.

library(ranger)
arguments <- commandArgs(trailingOnly = TRUE)
settings <- setNames(as.integer(arguments[-1]), c("features", "trees", "min_split", "threads"))

numbers <- function(name) {
  path <- file.path(arguments[1], name)
  readBin(path, "double", file.size(path) / 8)
}
rows <- function(name) {
  features <- settings[["features"]]
  matrix(numbers(name), ncol = features, byrow = TRUE, dimnames = list(NULL, paste0("x", 1:features)))
}
seconds <- function(work) system.time(work)[["elapsed"]]

taken <- rows("taken")
kept <- rows("kept")
every <- rows("every")
targets <- numbers("targets")
fitting <- held <- best <- 0
for (own in split(seq_along(targets), numbers("forests"))) {
  # It splits only nodes larger than min.node.size, and has no smallest leaf.
  fitting <- fitting + seconds(forest <- ranger(
    x = taken[own, , drop = FALSE], y = targets[own], num.trees = settings[["trees"]],
    splitrule = "extratrees", mtry = ncol(taken), replace = FALSE, sample.fraction = 1,
    min.node.size = settings[["min_split"]] - 1, oob.error = FALSE, verbose = FALSE,
    num.threads = settings[["threads"]]))
  predicting <- function(x) seconds(predict(forest, x, num.threads = settings[["threads"]], verbose = FALSE))
  held <- held + predicting(kept[own, , drop = FALSE])
  best <- best + predicting(every)
}
cat(fitting + held, fitting + best)
