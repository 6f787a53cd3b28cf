# The uncorrected analyses after the classes, on one row for each subject. Reading the file is not timed.
library(survival)
library(nnet)
d <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE)
d$class <- factor(d$class)
elapsed <- function(work) system.time(work)[["elapsed"]]
seconds <- c(
  elapsed({
    for (x in d[c("age", "bmi", "crp")]) list(tapply(x, d$class, summary), oneway.test(x ~ d$class, var.equal = TRUE), kruskal.test(x, d$class))
    for (x in d[c("sex", "smoking")]) chisq.test(d$class, x, correct = FALSE)
  }),
  elapsed(logit <- summary(multinom(class ~ age + sex + smoking + bmi + crp, d, Hess = TRUE, trace = FALSE))),
  elapsed({
    list(oneway.test(cost ~ class, d, var.equal = TRUE), pairwise.t.test(d$cost, d$class))
    counts <- table(d$class, d$relapse)
    list(chisq.test(counts), pairwise.prop.test(counts, correct = FALSE))
  }),
  elapsed({
    list(survfit(Surv(years, died) ~ class, d), survdiff(Surv(years, died) ~ class, d), cox.zph(coxph(Surv(years, died) ~ class, d)))
    cox.zph(cox <- coxph(Surv(years, died) ~ class + age + sex + smoking + bmi + crp, d))
  })
)
numbers <- function(x) paste(sprintf("%.10g", x), collapse = ",")
cat(sprintf('{"seconds":[%s],"oddsRatios":[%s],"hazardRatios":[%s]}\n',
            numbers(c(seconds, sum(seconds))), numbers(exp(t(coef(logit)[, -1]))), numbers(exp(coef(cox)))))
