# k-Shape by dtwclust with ten starts. Arguments: a long CSV, and k.
suppressMessages(library(dtwclust))
RcppParallel::setThreadOptions(1)

arguments <- commandArgs(trailingOnly = TRUE)
rows <- read.csv(arguments[1])
series <- zscore(unname(split(rows$y, rows$id)))
cluster <- function(series, k, starts) {
  tsclust(series, k = k, distance = "sbd", centroid = "shape", seed = 1, control = partitional_control(nrep = starts))
}

invisible(cluster(series[1:20], 2, 2))
seconds <- system.time(fits <- cluster(series, as.integer(arguments[2]), 10))[["elapsed"]]

inertiaOf <- function(fit) sum(apply(proxy::dist(series, fit@centroids, method = "sbd"), 1, min)^2)
cat(sprintf('{"seconds": %f, "inertia": %f}\n', seconds, min(sapply(fits, inertiaOf))))
