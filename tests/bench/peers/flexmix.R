# Four quadratic classes from ten starts. Arguments: the CSV and the family.
suppressMessages(library(flexmix))
args <- commandArgs(trailingOnly = TRUE)
data <- read.csv(args[1])
data$t <- as.numeric(scale(data$time))
set.seed(1)
seconds <- system.time(
  fit <- stepFlexmix(y ~ t + I(t^2) | id, data = data, k = 4, nrep = 10, verbose = FALSE,
                     model = FLXMRglm(family = args[2]))
)[["elapsed"]]
cat(sprintf('{"seconds": %f, "logLik": %f, "version": "%s"}\n', seconds, logLik(fit), packageVersion("flexmix")))
