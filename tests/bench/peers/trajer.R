# Four quadratic groups from trajeR's one default start, with standard errors. Arguments: the CSV and the family.
suppressMessages(library(trajeR))
args <- commandArgs(trailingOnly = TRUE)
data <- read.csv(args[1])
waves <- length(unique(data$time))
y <- matrix(data$y, ncol = waves, byrow = TRUE)
a <- matrix(as.numeric(scale(data$time)), ncol = waves, byrow = TRUE)
set.seed(1)
seconds <- system.time(
  fit <- if (args[2] == "zip") {
    trajeR(y, a, degre = rep(2, 4), degre.nu = rep(0, 4), Model = "ZIP", Method = "L", hessian = TRUE, itermax = 300)
  } else {
    trajeR(y, a, degre = rep(2, 4), Model = "CNORM", Method = "L", ssigma = TRUE, ymin = min(y), ymax = max(y),
           hessian = TRUE, itermax = 300)
  }
)[["elapsed"]]
cat(sprintf('\n{"seconds": %f, "logLik": %f, "version": "%s"}\n', seconds, fit$Likelihood, packageVersion("trajeR")))
