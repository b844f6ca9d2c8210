"""Measure how often `corrected_interval` holds the average true error.

Run `python benchmarks/coverage.py`. It prints the tables of docs/intervals.md.
"""

import argparse

import numpy as np
from scipy import stats
from worlds import SETS, World

from cvnotes import corrected_interval, progress
from cvnotes.validation import CrossValidation

LEVELS = np.array([0.9, 0.8, 0.95, 0.99])
HEADER = """\
| World | Covers | Textbook covers | Width | At 80% | At 95% | At 99% |
|---|--:|--:|--:|--:|--:|--:|"""


def textbook(result: CrossValidation, minus: CrossValidation | None) -> list[float]:
    """Nadeau and Bengio's 90% interval, unclipped."""
    centre, errors, folds = result.error, result.fold_errors, result.folds
    if minus is not None:
        centre, errors = centre - minus.error, errors - minus.fold_errors
    factor = 1 / len(folds) + 1 / (folds.n_rows / folds.sizes.mean() - 1)
    reach = stats.t.ppf(0.95, len(folds) - 1) * np.sqrt(factor * errors.var(ddof=1))
    return [centre - reach, centre + reach]


def row(world: World, repetitions: int) -> str:
    intervals, truths = [], []
    for result, minus, truth in world.trials(repetitions):
        ours = [corrected_interval(result, minus=minus, level=at) for at in LEVELS]
        intervals.append([textbook(result, minus), *ours])
        truths.append(truth)
    low, high = np.transpose(intervals)
    theirs, share, *others = np.mean(
        (low <= np.mean(truths)) & (np.mean(truths) <= high), axis=1
    )
    margin = 2 * np.sqrt(share * (1 - share) / repetitions)
    # A ratio of medians, so that textbook intervals of zero width stay in the count.
    their_width, width = np.median(high - low, axis=1)[:2]
    cells = [
        world.name,
        f"{100 * share:.1f} ± {100 * margin:.1f}",
        f"{100 * theirs:.1f}",
        f"{width / their_width:.2f}" if their_width else "∞",
        *(f"{100 * other:.1f}" for other in others),
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=list(SETS))
    parser.add_argument("--repetitions", type=int, default=4000)
    options = parser.parse_args()
    for name in options.sets:
        rows = [row(world, options.repetitions) for world in progress(SETS[name], name)]
        print(f"### The {name} worlds\n", HEADER, *rows, "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
