# Runs the lcmm syntax that Trajlab wrote, and prints the log-likelihood that each of its calls reaches.
arguments <- commandArgs(trailingOnly = TRUE)
setwd(dirname(arguments[1]))
invisible(file.copy(arguments[1], "lcmm.csv"))
invisible(capture.output(suppressMessages(source(textConnection(arguments[2])))))
reached <- function(name) if (exists(name, inherits = FALSE, envir = globalenv())) get(name)$loglik else NA
model <- if (exists("check", inherits = FALSE)) check else fit
cat(sub("NA", "null", sprintf('{"afresh": %.6f, "resumed": %.6f, "parameters": %d}\n',
  reached("fit"), reached("check"), length(model$best) - length(eval(model$call$posfix)))))
