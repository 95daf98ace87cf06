"""The lab to show a class that went wrong in an exercise."""

from functools import cache
from typing import NamedTuple

from course_utils.cli.marking.syllabus import Syllabus
from course_utils.labs.catalogue import lesson_labs

# Each lab, with the preset to start from, and the exercises whose idea it shows. "exercise: cause" is for that cause
# alone, and ": cause" for that cause in any exercise.
LABS = {
    ("start.bins_lab", None): ["nearest_example"],
    ("regression.hand_fit_lab", None): [
        *("typical_error", "linear_prediction", "squared_cost", "squared_gradient", "fixed_intercept_fit"),
        *("distance_to_line", "chain_rule_gradient"),
    ],
    ("regression.hand_fit_lab", "best"): ["normal_equation_fit"],
    ("regression.hand_fit_lab", "the average car"): ["r_squared_of_weights"],
    ("descent.learning_rate_lab", "good"): ["descent_step", "original_units"],
    ("descent.learning_rate_lab", "zigzags"): ["learning_rate_limit", "descent_step: factor of 2"],
    ("descent.learning_rate_lab", "diverges"): ["descent_step: sum for mean", "descent_step: no learning rate"],
    ("descent.learning_rate_lab", "crawls"): ["descent_step: half left in", "stochastic_descent: divided by N"],
    ("descent.race_lab", "much data"): ["stochastic_descent"],
    ("learning_curves.many_fits_lab", "five examples"): [
        *("hat_matrix", "least_squares_bias_variance", "robust_standard_errors"),
    ],
    ("learning_curves.learning_curve_lab", "one feature"): [
        *("expected_errors", "forecast_out_of_sample", "measured_learning_curve"),
    ],
    ("learning_curves.learning_curve_lab", "half the noise"): ["expected_errors: sigma not squared"],
    ("learning_curves.learning_curve_lab", "fresh inputs"): ["expected_errors: fresh inputs"],
    ("likelihood.likelihood_lab", "true slope"): ["gaussian_log_likelihood", "uniform_noise_estimates"],
    ("likelihood.likelihood_lab", "narrow bells"): ["gaussian_estimates", "unequal_noise_fit"],
    ("likelihood.outlier_lab", "huge"): ["laplace_log_likelihood", "reweighted_least_squares"],
    ("likelihood.summed_effects_lab", "30 coin flips"): ["distribution_summary"],
    ("logistic.coin_lab", "many patients"): ["logistic_probability"],
    ("logistic.probability_lab", "first step"): ["cross_entropy_cost", "logistic_gradient"],
    ("logistic.penalty_lab", "light penalty"): ["penalised_logistic_fit"],
    ("logistic.threshold_lab", "even odds"): ["area_under_roc"],
    ("three_models.errors_lab", "just wrong"): ["zero_one_error", "error_bounds"],
    ("three_models.errors_lab", "badly wrong"): ["overflow_safe_loss"],
    ("three_models.perceptron_lab", "from the start"): ["perceptron_pass"],
    ("three_models.perceptron_lab", "noisy labels"): ["pocket_algorithm"],
    ("multiclass.schemes_lab", "hard"): ["one_vs_all_labels", "single_claim", "highest_score: first claim"],
    ("multiclass.schemes_lab", "soft"): ["highest_score", "softmax_probabilities"],
    ("multiclass.schemes_lab", "pairs"): ["one_vs_one_weights"],
    ("multiclass.matches_lab", "clear winner"): ["round_robin_votes"],
    ("transform.circle_lab", "off centre"): ["circle_weights"],
    ("transform.conic_lab", "ellipse"): ["centre_and_radius"],
    ("transform.shapes_lab", "wave"): ["columns_of_powers"],
    ("transform.shapes_lab", "quadrants"): ["quadratic_classifier"],
    ("overfitting.columns_lab", None): ["column_count"],
    ("overfitting.degree_lab", "penalised"): ["ridge_fit"],
    ("overfitting.degree_lab", "too free"): ["cross_validation_error"],
    ("overfitting.snooping_lab", "then test it"): ["held_out_scaling", "prepare_new_rows"],
    ("one_idea.margin_lab", "clear gap"): ["hinge_cost", "svm_descent", "nearest_boundary_point"],
    ("one_idea.posterior_lab", "one example"): ["laplace_covariance"],
    ("one_idea.methods_lab", "correlated"): ["discriminant_weights", "joint_covariance"],
    ("own_data.cars_lab", "classes"): ["error_rate_interval", "share_of_each_class_found"],
    ("learning_theory.luckiest_coin_lab", "many coins"): ["finite_sample_size"],
    ("learning_theory.growth_lab", None): ["count_dichotomies", "best_positive_ray"],
    ("learning_theory.bias_variance_lab", "two points, line"): ["error_decomposition"],
    ("learning_theory.noise_lab", "no noise"): ["deterministic_noise"],
    ("primers.eigenvector_lab", "singular"): ["rank_one_part"],
    ("primers.bayes_lab", "finds every ill person"): ["repeated_tests"],
    ("primers.shapes_of_arrays_lab", None): ["unit_range", "row_fractions", "fill_ages"],
    ("primers.shapes_of_arrays_lab", "vector minus column"): [
        *(": broadcast", ": broadcast, summed", ": broadcast of y", ": keepdims"),
    ],
    ("primers.shapes_of_arrays_lab", "shapes do not fit"): [": shapes"],
    ("primers.shapes_of_arrays_lab", "matrix times vector"): [
        ": elementwise product",
        ": matrix product",
        ": transpose",
    ],
}


class Remedy(NamedTuple):
    title: str
    chapter: str | None  # whose lesson has the lab
    code: str  # opens it in any notebook


def remedy(exercise: str, cause: str | None, syllabus: Syllabus) -> Remedy | None:
    choices = {use: choice for choice, uses in LABS.items() for use in uses}
    choice = choices.get(f"{exercise}: {cause}") or choices.get(f": {cause}") or choices.get(exercise)
    if choice is None:
        return None
    (module, name), preset = choice[0].split("."), f'"{choice[1]}"' if choice[1] else ""
    chapter = next((chapter for chapter, text in syllabus.texts.items() if f"\n{name}(" in text), None)
    code = f"from course_utils.labs.{module} import {name}\n{name}({preset})"  # not shown
    return Remedy(str(_labs()[choice[0]].title), chapter, code)


_labs = cache(lesson_labs)
