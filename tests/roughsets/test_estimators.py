import numpy as np
import polars as pl
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

from haggler.roughsets import ReductSelector, RoughSetClassifier


@pytest.mark.parametrize(
    "estimator", [RoughSetClassifier(tolerance=0.05), ReductSelector()], ids=repr
)
def test_scikit_learns_own_checks_pass(estimator):
    results = check_estimator(estimator, on_skip=None, on_fail=None)
    assert [result for result in results if result["status"] == "failed"] == []
    assert len(results) > 40


def test_each_answer_has_its_rule_or_says_that_none_applies():
    known = pl.DataFrame({"finish": ["matt", "gloss"] * 10, "size": [1, 1, 2, 2] * 5})
    model = RoughSetClassifier().fit(known, pl.Series("award", ["yes", "no"] * 10))
    new = pl.DataFrame({"finish": ["matt", "satin", None], "size": [9, 1, 1]})
    answers = model.explain(new)
    assert answers.row(0) == ("yes", True, "If finish is matt, then award is yes.", 10, 1)
    assert answers["applies"].to_list() == [True, False, False]
    assert answers["rule"][1].startswith("No rule applies.")
    assert answers["prediction"].to_list() == model.predict(new).tolist()


def test_a_model_with_no_rules_says_so():
    model = RoughSetClassifier().fit([[0], [0]], ["a", "b"])
    assert model.explain([[0]]).row(0) == ("a", False, "No rule applies.", None, None)


def test_unseen_numbers_meet_a_rule_only_if_its_words_allow():
    model = RoughSetClassifier().fit(np.array([[1], [2], [4], [5]] * 5), [0, 0, 1, 1] * 5)
    answers = model.explain(np.array([[-3], [1.5], [3], [9], [np.nan]]))
    assert answers["applies"].to_list() == [True, True, False, True, False]
    assert answers.filter("applies")["prediction"].to_list() == [0, 0, 1]


def test_the_selector_keeps_the_planted_columns_in_a_pipeline(planted):
    frame, chosen = planted(8000, values=3, noise=0.05)
    X, y = frame.drop("d").with_row_index("id"), frame["d"]
    pipeline = make_pipeline(ReductSelector(), DecisionTreeClassifier()).fit(X, y)
    assert pipeline[0].get_feature_names_out().tolist() == chosen
    assert pipeline.score(X, y) > 0.94


def test_on_noisy_votes_the_classifier_beats_an_unpruned_tree(planted):
    frame, _ = planted(4000, values=3, noise=0.1)
    X, y = frame.drop("d").to_numpy(), frame["d"].to_numpy()
    ours, tree = (
        cross_val_score(model, X, y, cv=3).mean()
        for model in (RoughSetClassifier(), DecisionTreeClassifier(random_state=0))
    )
    assert ours > max(tree, 0.85)
