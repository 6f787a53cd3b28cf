"""Logistic waves by SciPy's L-BFGS-B, with analytic gradients and ten starts a fit.

Usage: waves.py data.csv MOST_WAVES. The file has a header, then id, time and new cases, a row a day without gaps.
"""

import csv
import json
import sys
import time

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, gammaln

STARTS = 10


def objective(theta, edges, y):
    """Minus the log-likelihood per case, and its gradient, in (ln size, ln rate, midpoint / window)."""
    log_size, log_rate, midpoint = theta.reshape(3, -1, 1)
    size, rate = np.exp(log_size), np.exp(log_rate)
    u = rate * (edges - midpoint)
    passed, to_come = expit(u), expit(-u)
    waves = size * (passed[:, 1:] * to_come[:, :-1] - passed[:, :-1] * to_come[:, 1:])
    mean = waves.sum(0) + 1e-290
    excess = y / mean - 1
    density = size * passed * to_come
    gradient = np.concatenate([waves @ excess, np.diff(u * density) @ excess, -(rate * np.diff(density)) @ excess])
    total = y.sum()
    return (mean.sum() - y @ np.log(mean)) / total, -gradient / total


def best_log_lik(y, k, random):
    days, total = len(y), y.sum()
    edges = np.linspace(0, 1, days + 1)
    bounds = [(-20, 40)] * k + [(0, np.log(2 * days))] * k + [(-0.5, 1.5)] * k
    best = np.inf
    for start in range(STARTS):
        shares = (np.arange(k) + 0.5) / k if start == 0 else np.sort(random.uniform(size=k))
        weights = np.cumsum(y if start % 2 == 0 else np.sqrt(y))
        midpoints = edges[np.searchsorted(weights, shares * weights[-1])]
        log_rates = np.log(8 * k) + (0.5 * random.normal(size=k) if start else np.zeros(k))
        theta = np.concatenate([np.full(k, np.log(total / k)), log_rates, midpoints])
        best = min(best, minimize(objective, theta, (edges, y), "L-BFGS-B", jac=True, bounds=bounds).fun)
    return -best * total - gammaln(y + 1).sum()


series = {}
with open(sys.argv[1], newline="") as file:
    for name, _, count in list(csv.reader(file))[1:]:
        series.setdefault(name, []).append(float(count))

random = np.random.default_rng(1)
ks = range(1, int(sys.argv[2]) + 1)
began = time.perf_counter()
with np.errstate(all="ignore"):
    log_lik = [[best_log_lik(np.array(y), k, random) for y in series.values()] for k in ks]
print(json.dumps({"seconds": time.perf_counter() - began, "logLik": log_lik}))
