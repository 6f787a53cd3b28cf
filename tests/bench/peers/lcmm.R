# Four quadratic classes with a random intercept and slope, from ten starts of 15 iterations. Argument: the CSV.
suppressMessages(library(lcmm))
data <- read.csv(commandArgs(trailingOnly = TRUE)[1])
data$t <- as.numeric(scale(data$time))
set.seed(1)
seconds <- system.time({
  one <- hlme(y ~ t + I(t^2), random = ~t, subject = "id", data = data, verbose = FALSE)
  fit <- gridsearch(
    hlme(y ~ t + I(t^2), mixture = ~ t + I(t^2), random = ~t, subject = "id", ng = 4, data = data, verbose = FALSE),
    rep = 10, maxiter = 15, minit = one
  )
})[["elapsed"]]
cat(sprintf('\n{"seconds": %f, "logLik": %f, "version": "%s"}\n', seconds, fit$loglik, packageVersion("lcmm")))
