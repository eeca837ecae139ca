import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

import haggler
import haggler.learning
from haggler import InputError
from haggler.agents.rlboa import DOWN, EXTRA_FEATURES, STAY, UP
from haggler.learning import selfplay
from haggler.scenarios import assorted

RLBOA, CONTINUOUS = "haggler/RLBOA-v0", "haggler/Continuous-v0"
MIXED = {
    "scenario": [*assorted(3), "festival"],
    "opponent": ["random", "linear"],
    "rounds": [5, 30],
    "seat": "random",
}
# The learner's utilities are in bins 0, 2, 3, 3 and 9.
GAPPY = haggler.loads("""
issues: {v: [a, b, c, d, e], w: [only]}
parties:
  me: {wants: {v: {worth: {a: 0, b: 25, c: 30, d: 35, e: 100}}}}
  you: {wants: {v: {prefer: [a, b, c, d, e]}}}
""")


class Boulware:
    def accepts(self, offer, view):
        return view.allows(offer) and view.utility(offer) >= view.utility(self.propose(view))

    def propose(self, view):
        return view.outcome_at(view.best - (view.best - view.reservation) * view.time**4)


def episode(env, actions, seed=0):
    steps = [env.reset(seed=seed)[0].tolist()]
    for action in actions:
        observation, reward, over, truncated, _ = env.step(action)
        assert not truncated
        steps.append((observation.tolist(), reward))
        if over:
            break
    return steps


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        (RLBOA, {}),
        (RLBOA, {"features": EXTRA_FEATURES, "model": "bayesian", **MIXED}),
        (RLBOA, {"opponent": Boulware}),
        (CONTINUOUS, MIXED),
    ],
)
def test_the_gymnasium_checker_passes(name, settings):
    check_env(gymnasium.make(name, **settings).unwrapped)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("settings", [{"task": "rlboa"}, {"scenario": "festival", "shuffle": True}])
def test_the_pettingzoo_checkers_pass(settings):
    api_test(selfplay.env(**settings), num_cycles=200)
    seed_test(lambda: selfplay.env(**settings))


def test_bins_edges_and_empty_bins():
    env = gymnasium.make(RLBOA, scenario=GAPPY, opponent="hardliner", rounds=9)
    first, *steps = episode(env, [5, UP, DOWN, STAY, DOWN, UP, UP, UP, STAY])
    assert first == [10, 10, 10, 10, 0]
    assert steps[0][0] == [9, 10, 0, 10, 1]
    assert [seen[0] for seen, _ in steps] == [9, 9, 3, 3, 2, 3, 9, 9, 9]
    assert [seen[1] for seen, _ in steps[1:]] == [seen[0] for seen, _ in steps[:-1]]
    with pytest.raises(ResetNeeded):
        env.step(STAY)


def test_the_offer_is_the_one_in_the_bin_that_the_model_rates_highest():
    scenario = haggler.loads("""
issues: {price: [1, 2], colour: [red, green, blue]}
parties:
  you: {wants: {price: {prefer: high}, colour: {weight: 3, worth: {red: 0, green: 1, blue: 0}}}}
  me: {wants: {price: {prefer: low}}}
""")

    def welfare(model):
        settings = {"opponent": "hardliner+const(0)", "seat": 1, "reward": "welfare"}
        env = gymnasium.make(RLBOA, scenario=scenario, model=model, **settings)
        return {episode(env, [9], seed)[-1][1] for seed in range(20)}

    assert welfare("frequency") == welfare("bayesian") == {1.75}
    assert welfare("none") == {1.75, 1}


def test_rewards():
    def reward(kind):
        return episode(
            gymnasium.make(RLBOA, scenario="freight", opponent="linear", reward=kind),
            [6] + [STAY] * 30,
        )[-1][1]

    assert 0.6 <= reward("utility") < 0.7
    assert reward("advantage") < reward("discounted") < reward("utility") < reward("welfare")
    assert reward(lambda ending: 7 * ending.deal) == 7


def test_python_opponents_give_the_same_episodes():
    actions = [9, *np.random.default_rng(0).integers(3, size=30)]
    compiled, python = (
        episode(gymnasium.make(RLBOA, opponent=each, seat=1), actions)
        for each in ("boulware", Boulware)
    )
    assert compiled == python


def test_negmas_opponents():
    pytest.importorskip("negmas")
    envs = gymnasium.make_vec(
        RLBOA,
        2,
        scenario=haggler.generate(issues=3),
        opponent="negmas.sao:LinearTBNegotiator",
        rounds=10,
    )
    envs.reset(seed=0)
    assert sum(envs.step(np.full(2, 6))[1].sum() for _ in range(11)) >= 1.2


def test_vector_episodes_equal_single_ones_and_restart():
    actions = np.random.default_rng(0).integers(10, size=(21, 8))
    envs, single = gymnasium.make_vec(RLBOA, 8), gymnasium.make(RLBOA)
    first = envs.reset(seed=0)[0]
    steps = [envs.step(row) for row in actions]
    for column in range(8):
        _, *expected = episode(single, actions[:, column])
        assert [
            (seen[column].tolist(), reward[column]) for seen, reward, *_ in steps[: len(expected)]
        ] == expected
        assert steps[len(expected) - 1][2][column]
        assert (steps[len(expected)][0][column] == first[column]).all()


@pytest.mark.parametrize("name", [RLBOA, CONTINUOUS])
def test_every_sample_is_legal_in_every_state(name):
    envs = gymnasium.make_vec(name, 64, **MIXED)
    envs.reset(seed=0)
    envs.action_space.seed(0)
    ended = 0
    for _ in range(60):
        seen, rewards, over, _, info = envs.step(envs.action_space.sample())
        assert seen in envs.observation_space
        assert (rewards[~over] == 0).all()
        assert (info["advantage"] >= 0).all()
        ended += over.sum()
    assert ended > 64


@pytest.mark.parametrize(
    ("name", "action"),
    [(RLBOA, 10), (RLBOA, -1), (RLBOA, 1.5), (CONTINUOUS, [0, 0, 2]), (CONTINUOUS, [0, np.nan, 0])],
)
def test_an_action_outside_the_space_is_refused(name, action):
    env = gymnasium.make(name).unwrapped
    env.reset()
    with pytest.raises(InputError, match="action space"):
        env.step(action)


def test_stable_baselines_learns():
    pytest.importorskip("stable_baselines3")
    script = Path(__file__).parents[2] / "examples/stable_baselines.py"
    words = subprocess.run(
        [sys.executable, script], capture_output=True, text=True, check=True
    ).stdout.split()
    assert float(words[-1]) > float(words[-3]) + 0.03


def test_an_opponent_that_fails_is_reported(caplog):
    class Broken(Boulware):
        def accepts(self, offer, view):
            return offer["prise"]

    episode(gymnasium.make(RLBOA, opponent=Broken), [9])
    assert "KeyError('prise')" in caplog.text
