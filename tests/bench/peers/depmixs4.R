# Arguments: the CSV (id, wave, then categorical items and any predictors), the number of states, the number of random
# starts, "wider" or "same", and the predictors. Its EM gives their effects on moving a value for each origin, so that
# model is wider than Trajlab's. The same model takes constraints, and so an optimiser with numerical gradients, which
# starts from the wider fit. That is written for binary items.
suppressMessages(library(depmixS4))
args <- commandArgs(TRUE)
data <- read.csv(args[1])
states <- as.integer(args[2])
predictors <- args[-(1:4)]
items <- setdiff(names(data)[-(1:2)], predictors)
data[items] <- lapply(data[items], factor)
effects <- reformulate(if (length(predictors) > 0) predictors else "1")
modelWith <- function(family) {
  depmix(
    lapply(items, function(item) reformulate("1", item)),
    data = data, nstates = states, ntimes = rle(data$id)$lengths, family = rep(list(family), length(items)),
    prior = effects, transition = effects, initdata = data[!duplicated(data$id), ]
  )
}
model <- modelWith(multinomial("identity"))

# On probabilities the optimiser stops at its first step, so the answers become logits.
constrained <- function(wider) {
  logits <- modelWith(multinomial("mlogit"))
  values <- getpars(wider)
  groups <- as.integer(!getpars(logits, "fixed"))
  block <- states * (1 + length(predictors))
  answers <- -seq_len(block * (1 + states))
  chances <- matrix(values[answers], 2)
  values[answers] <- rbind(0, log(chances[2, ] / chances[1, ]))
  for (slope in Filter(function(at) groups[block + at] == 1, (states + 1):block)) {
    origins <- block * seq_len(states) + slope
    groups[origins] <- slope
    values[origins] <- mean(values[origins])
  }
  fit(setpars(logits, values), equal = groups, verbose = FALSE)
}

finished <- if (args[4] == "same") constrained else identity
once <- function() logLik(finished(fit(model, verbose = FALSE)))
set.seed(1)
seconds <- system.time(logLiks <- replicate(as.integer(args[3]), once()))[["user.self"]]
cat(sprintf('\n[{"seconds": %f, "logLiks": [%s]}]\n', seconds, paste(sprintf("%f", logLiks), collapse = ", ")))
