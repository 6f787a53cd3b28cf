# Runs the lcmm syntax that Trajlab wrote (given in hexadecimal), and prints the log-likelihood of each of its calls.
arguments <- commandArgs(trailingOnly = TRUE)
setwd(dirname(arguments[1]))
invisible(file.copy(arguments[1], "lcmm.csv"))
starts <- seq(1, nchar(arguments[2]), 2)
writeBin(as.raw(strtoi(substring(arguments[2], starts, starts + 1), 16)), "lcmm.R")
fit <- check <- NULL
invisible(capture.output(suppressMessages(source("lcmm.R"))))
reached <- function(model) if (is.null(model)) "null" else sprintf("%.6f", model$loglik)
last <- if (is.null(check)) fit else check
free <- length(last$best) - length(eval(last$call$posfix))
cat(sprintf('{"afresh": %s, "resumed": %s, "parameters": %d}\n', reached(fit), reached(check), free))
