"""Steps a second of the RLBOA environment, beside a minimal Gymnasium wrapper over NegMAS."""

import tempfile

import gymnasium
import numpy as np
from measure import DOMAINS, ROUNDS, command, duration, for_negmas, heading, row, seconds, versus
from negmas.sao import BoulwareTBNegotiator, ResponseType, SAOMechanism, SAONegotiator

import haggler
import haggler.learning

BINS = 10


class Puppet(SAONegotiator):
    offer = None

    def propose(self, state, dest=None):
        return self.offer

    def respond(self, state, source=None):
        good = self.ufun(state.current_offer) >= self.ufun(self.offer)
        return ResponseType.ACCEPT_OFFER if good else ResponseType.REJECT_OFFER


class NegmasEnv(gymnasium.Env):
    """The least that does the job: one ready offer for each bin, and no opponent model."""

    action_space = gymnasium.spaces.Discrete(BINS)
    observation_space = gymnasium.spaces.MultiDiscrete([BINS + 1] * 2)

    def __init__(self, folder):
        self.scenario = for_negmas(folder)
        inverse = self.scenario.ufuns[0].invert()
        self.offers = [inverse.worst_in((level / BINS, 1.0), True) for level in range(BINS)]

    def reset(self, *, seed=None, options=None):
        self.mechanism = SAOMechanism(outcome_space=self.scenario.outcome_space, n_steps=ROUNDS)
        self.puppet, self.level = Puppet(), None
        for negotiator, ufun in zip(
            (self.puppet, BoulwareTBNegotiator()), self.scenario.ufuns, strict=True
        ):
            self.mechanism.add(negotiator, ufun=ufun)
        return np.array([BINS, BINS]), {}

    def step(self, action):
        moved = action if self.level is None else self.level + (0, -1, 1)[action % 3]
        self.level = min(max(moved, 0), BINS - 1)
        self.puppet.offer = self.offers[self.level]
        state, ufun = self.mechanism.step(), self.puppet.ufun
        heard = int(ufun(state.current_offer) * BINS)
        reward = ufun(state.agreement) if state.agreement else 0.0
        return np.array([self.level, heard]), reward, not state.running, False, {}


def step_seconds(env, count):
    """Random actions, with the resets that they lead to."""
    actions = np.random.default_rng(0).integers(BINS, size=count).tolist()

    def play():
        env.reset(seed=0)
        for action in actions:
            if env.step(action)[2]:
                env.reset()

    return seconds(play) / count


def vector_seconds(folder, count, **settings):
    envs = gymnasium.make_vec(
        "haggler/RLBOA-v0", 1024, scenario=haggler.load(folder), rounds=ROUNDS, **settings
    )
    actions = np.random.default_rng(0).integers(BINS, size=(count, 1024))
    envs.reset(seed=0)
    return seconds(lambda: list(map(envs.step, actions))) / actions.size


if __name__ == "__main__":
    peer = {name: step_seconds(NegmasEnv(folder), 400) for name, folder in DOMAINS.items()}
    heading("One step", *DOMAINS, "Target")
    row("NegMAS wrapper", *map(duration, peer.values()), "")
    works = {
        ("`gymnasium.make`", "10×"): lambda f: step_seconds(
            gymnasium.make("haggler/RLBOA-v0", scenario=haggler.load(f), rounds=ROUNDS), 5000
        ),
        ("`make_vec`, 1,024", "500×"): lambda f: vector_seconds(f, 50),
        ('The same, with `model="none"` as in the wrapper', "500×"): lambda f: vector_seconds(
            f, 50, model="none"
        ),
    }
    for (name, target), work in works.items():
        row(
            name,
            *(versus(work(folder), peer[domain]) for domain, folder in DOMAINS.items()),
            target,
        )
    with tempfile.TemporaryDirectory() as folder:
        taken, _ = command(
            "-m", "haggler", "train", "rlboa", "--out", f"{folder}/agent.safetensors"
        )
    print(f"\n`haggler train rlboa` takes {duration(taken)} (target: 30 s).")
