# Arguments: the CSV (id, wave, then categorical items), the number of states, and the number of random starts.
suppressMessages(library(depmixS4))
args <- commandArgs(TRUE)
data <- read.csv(args[1])
items <- names(data)[-(1:2)]
data[items] <- lapply(data[items], factor)
set.seed(1)
seconds <- system.time({
  model <- depmix(
    lapply(items, function(item) reformulate("1", item)),
    data = data, nstates = as.integer(args[2]), ntimes = rle(data$id)$lengths,
    family = lapply(items, function(item) multinomial("identity"))
  )
  logLiks <- replicate(as.integer(args[3]), logLik(fit(model, verbose = FALSE)))
})[["elapsed"]]
cat(sprintf('\n{"seconds": %f, "logLik": %f}\n', seconds, max(logLiks)))
