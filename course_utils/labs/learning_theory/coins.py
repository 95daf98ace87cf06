"""Fair coins as hypotheses: a flip is an example, and a head is a mistake, so every coin has E_out = ½."""

import math

import numpy as np

from course_utils.labs import Frame, Panel, Slider, lab
from course_utils.locale import Phrase, say, say_n, sentences
from course_utils.locale.numbers import number
from course_utils.models.checks import Array
from course_utils.scene.controls import counts, evenly
from course_utils.scene.looks import look

COINS = np.array(counts(1, 10_000))
CHANCES = (1e-7, 3)  # the limits of the probability axis


def chance_of_a_gap(N: int, epsilon: float) -> Array:
    """P(|E_in − ½| > ε) for the lowest E_in of each number of COINS. Either one coin is low, or all are high."""
    low = sum(math.comb(N, heads) for heads in range(N) if 100 * heads < N * (50 - round(100 * epsilon))) / 2**N
    return low**COINS - np.expm1(COINS * np.log1p(-low))


def experiment(heads: Array, N: int, epsilon: float) -> Panel:
    panel = Panel(
        say("Eᵢₙ, the share of heads"),
        say("number of coins"),
        (0, 1),
        (0.4, 8000),
        title=say("One experiment"),
        ylog=True,
    )
    panel.band([0.5 - epsilon, 0.5 + epsilon], 0.4, 8000, look("contour", fill=0.25), "Eₒᵤₜ ± ε")
    values, coins = np.unique(heads, return_counts=True)
    panel.bars(values / N, coins, "first", width=min(0.8 / N, 0.04), bottom=0.4).vline(0.5)
    panel.points(heads[0] / N, 0.55, look("start", size=9), say("first coin"))
    panel.points(heads.min() / N, 0.55, "here", say("chosen coin"))
    return panel.handle(lambda epsilon: (0.5 + epsilon, 30))


@lab(
    Phrase("The luckiest coin"),
    M=Slider(Phrase("coins M"), COINS, 1000),
    N=Slider(Phrase("flips N"), [10, 20, 30, 40, 50, 60, 80, 100, 120, 150, 200, 250, 300], 100),
    epsilon=Slider(Phrase("tolerance ε"), evenly(0.05, 0.25, 0.01), 0.15),
    presets={Phrase("one coin"): {"M": 1}, Phrase("many coins"): {"M": 10_000}, Phrase("more flips"): {"N": 300}},
)
def luckiest_coin_lab(M: int, N: int, epsilon: float, seed: int) -> Frame:
    heads = np.random.default_rng(seed).binomial(N, 0.5, M).astype(float)
    chances, bound = chance_of_a_gap(N, epsilon), 2 * math.exp(-2 * epsilon**2 * N)
    at = dict(zip(COINS.tolist(), chances.tolist(), strict=True))

    right = Panel(
        say("coins M"),
        "P(|Eᵢₙ − Eₒᵤₜ| > ε)",
        (0.8, 12_000),
        CHANCES,
        title=say("All experiments"),
        xlog=True,
        ylog=True,
    )
    right.line(COINS, chances, "fit", say("chosen coin")).hline(bound, "second", say("Hoeffding"))
    right.line(COINS, COINS * bound, "third", say("union bound")).points(M, at[M], "here", pin=True)
    right.handle(lambda M: (M, max(at[M], CHANCES[0])))

    numbers = {"chance": number(at[M], 2), "bound": number(bound, 2)}
    sentence = sentences(
        say_n(
            "The coin has Eᵢₙ = {E_in}.",
            "The best of {n:,} coins has Eᵢₙ = {E_in}.",
            M,
            E_in=number(heads.min() / N, 2),
        ),
        say("A gap above ε has probability {chance}: more than Hoeffding's bound for one coin, {bound}.", **numbers)
        if at[M] > bound
        else say("A gap above ε has probability {chance}: within Hoeffding's bound for one coin, {bound}.", **numbers),
        say("The union bound is {bound}.", bound=number(M * bound, 2))
        if M * bound < 1
        else say("The union bound is above 1, so it says nothing."),
    )
    return Frame(sentence, experiment(heads, N, epsilon), right, chance=at[M], bound=bound)
