# Simulates subjects.csv and writes R's values for it to reference.json. Run it in this folder.
library(survival)
library(nnet)
set.seed(9)
n <- 400
age <- round(rnorm(n, 60, 9))
sex <- sample(c("female", "male"), n, TRUE)
smoking <- sample(c("current", "former", "never"), n, TRUE, c(0.2, 0.3, 0.5))
odds <- cbind(1, exp(-0.4 + 0.04 * (age - 60) + 0.5 * (sex == "male")), exp(-1 + 0.07 * (age - 60) + (smoking == "current")))
truth <- apply(odds, 1, function(o) sample(3, 1, prob = o))
joint <- sapply(1:3, function(k, y) mean(truth == k) * dnorm(y, 2.8 * k), y = rnorm(n, 2.8 * truth))
posterior <- round(joint / rowSums(joint), 6)
death <- rexp(n, 0.08 * c(1, 1.7, 3)[truth] * exp(0.03 * (age - 60)))
end <- runif(n, 2, 14)
gaps <- function(x, count) replace(x, sample(n, count), NA)
d <- data.frame(
  id = 1:n, class = max.col(posterior, "first"), p = posterior, age, sex, smoking = gaps(smoking, 9),
  bmi = gaps(round(rnorm(n, 25 + truth, 4), 1), 17), crp = round(rlnorm(n, 0.3 * truth), 1),
  cancer = ifelse(runif(n) < 0.008 * truth, "yes", "no"), origin = sample(c("a", "b", "c"), n, TRUE, c(0.85, 0.13, 0.02)),
  cost = gaps(round(rnorm(n, 1000 + 150 * truth, 400)), 12), relapse = gaps(rbinom(n, 1, 0.15 * truth), 7),
  years = gaps(ceiling(pmin(death, end) * 2) / 2, 4), days = round(pmin(death, end) * 365.25, 3), died = as.integer(death < end)
)
write.csv(d, "subjects.csv", row.names = FALSE, na = "", quote = FALSE)
d$class <- factor(d$class)
each <- function(x, f) unname(lapply(split(x, d$class), function(v) f(v[!is.na(v)])))
test <- function(t) list(statistic = unname(t$statistic), df = unname(t$parameter[1]), p = t$p.value)
pairs <- function(m) m[lower.tri(m, TRUE)]

quantity <- function(x) list(
  classes = each(x, function(v) list(n = length(v), mean = mean(v), sd = sd(v), median = median(v),
                                     q1 = unname(quantile(v, 0.25)), q3 = unname(quantile(v, 0.75)))),
  anova = test(oneway.test(x ~ d$class, var.equal = TRUE)), kruskalWallis = test(kruskal.test(x, d$class)))
pearson <- function(x) list(test = test(chisq.test(d$class, x, correct = FALSE)))
fisher <- function(x) list(test = list(p = fisher.test(d$class, x, workspace = 2e7)$p.value))
ratios <- function(b, se) unname(Map(function(b, se) list(
  estimate = exp(b), lower = exp(b - qnorm(0.975) * se), upper = exp(b + qnorm(0.975) * se), p = 2 * pnorm(-abs(b / se))), b, se))

# Centring changes no slope, and lets the optimisers reach the maximum.
predictors <- ~ I(age - 60) + sex + smoking + I(bmi - 27)
multinomial <- function(reference) {
  d$class <- relevel(d$class, reference)
  fit <- multinom(update(predictors, class ~ .), d, reltol = 1e-16, maxit = 2000, Hess = TRUE, trace = FALSE)
  ratios(t(coef(fit)[, -1]), t(summary(fit)$standard.errors[, -1]))
}
errors <- t(posterior) %*% model.matrix(~ class - 1, d) / colSums(posterior)
threeStep <- function() {
  x <- model.matrix(predictors, d)
  given <- t(errors[, d$class[as.integer(rownames(x))]])
  deviance <- function(b) {
    o <- exp(cbind(0, x %*% matrix(b, ncol(x))))
    -sum(log(rowSums(o * given) / rowSums(o)))
  }
  control <- list(reltol = 1e-16, maxit = 2000, ndeps = rep(1e-4, 2 * ncol(x)))
  fit <- optim(rep(0, 2 * ncol(x)), deviance, method = "BFGS", hessian = TRUE, control = control)
  slopes <- -c(1, ncol(x) + 1)
  ratios(fit$par[slopes], sqrt(diag(solve(fit$hessian)))[slopes])
}
# Subject by subject. For a quantity, the scatter within each assigned class is raised by n / (n - 1).
bch <- function(y, quantity) {
  s <- d$class[!is.na(y)]
  w <- solve(errors)[s, ]
  y <- y[!is.na(y)]
  means <- colSums(w * y) / colSums(w)
  covariance <- crossprod(t(t(w * outer(y, means, "-")) / colSums(w)))
  if (quantity) covariance <- covariance + crossprod(t(t(w * (y - ave(y, s)) / sqrt(tabulate(s)[s] - 1)) / colSums(w)))
  contrast <- cbind(-1, diag(2))
  u <- contrast %*% means
  list(means = unname(means), se = unname(sqrt(diag(covariance))), wald = drop(t(u) %*% solve(contrast %*% covariance %*% t(contrast), u)))
}

cox <- function(formula, data = d) {
  fit <- coxph(formula, data, ties = "efron", x = TRUE, control = coxph.control(eps = 1e-11))
  zph <- cox.zph(fit)$table
  list(subjects = fit$n, events = fit$nevent, ratios = ratios(coef(fit), sqrt(diag(vcov(fit)))), zph = unname(zph[c(1, nrow(zph)), "p"]))
}
survivalOf <- function(time) {
  d$s <- Surv(time, d$died)
  fit <- survfit(s ~ class, d)
  logRank <- survdiff(s ~ class, d)
  list(
    classes = lapply(1:3, function(k) list(
      expected = logRank$exp[k], median = setNames(as.list(summary(fit)$table[k, 7:9]), c("estimate", "lower", "upper")),
      curve = with(unclass(fit[k]), list(time = time, atRisk = n.risk, events = n.event, censored = n.censor, survival = surv,
                                         lower = replace(lower, surv == 0, 0), upper = replace(upper, surv == 0, 0))))),
    logRank = list(statistic = logRank$chisq, p = logRank$pvalue),
    crude = cox(s ~ class, d), adjusted = cox(s ~ class + age + sex + smoking + bmi, d),
    againstThird = cox(s ~ relevel(class, "3") + age, d), withoutSecond = cox(s ~ class + age, droplevels(d[d$class != 2, ])))
}
interval <- function(t) list(estimate = unname(t$estimate), lower = t$conf.int[1], upper = t$conf.int[2])
relapses <- table(d$class, d$relapse)[, 2:1]
# pairwise.prop.test passes `correct` on to prop.test.
pairwise <- function(f, ...) list(p = pairs(f(..., p.adjust.method = "none")$p.value), holm = pairs(f(...)$p.value))

jsonlite::write_json(list(
  versions = list(R = R.version.string, survival = format(packageVersion("survival")), nnet = format(packageVersion("nnet"))),
  describe = list(age = quantity(d$age), bmi = quantity(d$bmi), crp = quantity(d$crp), sex = pearson(d$sex),
                  smoking = pearson(d$smoking), cancer = fisher(d$cancer), origin = fisher(d$origin)),
  oddsRatios = list(first = multinomial("1"), second = multinomial("2"), threeStep = threeStep()),
  cost = list(means = each(d$cost, function(v) interval(t.test(v))), test = quantity(d$cost)$anova,
              pairs = pairwise(pairwise.t.test, d$cost, d$class), bch = bch(d$cost, TRUE)),
  relapse = list(means = each(d$relapse, function(v) interval(prop.test(sum(v), length(v), correct = FALSE))),
                 test = pearson(d$relapse)$test, pairs = pairwise(pairwise.prop.test, relapses, correct = FALSE), bch = bch(d$relapse, FALSE)),
  years = survivalOf(d$years), days = survivalOf(d$days)
), "reference.json", auto_unbox = TRUE, digits = I(11), na = "null")
