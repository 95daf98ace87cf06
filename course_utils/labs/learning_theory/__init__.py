"""Chapter 12: when a low training error can be trusted."""

from course_utils.labs.learning_theory.bias_variance import bias_variance_lab
from course_utils.labs.learning_theory.coins import luckiest_coin_lab
from course_utils.labs.learning_theory.growth import growth_lab
from course_utils.labs.learning_theory.noise import noise_lab

__all__ = ["bias_variance_lab", "growth_lab", "luckiest_coin_lab", "noise_lab"]
