"""Stable-Baselines3 on the RLBOA environment, unchanged. It needs: pip install stable-baselines3"""

import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.monitor import Monitor

import haggler.learning  # noqa: F401 (it registers the environments)

env = Monitor(gymnasium.make("haggler/RLBOA-v0", scenario="laptops", opponent="linear", rounds=20))
model = PPO("MlpPolicy", env, n_steps=512, learning_rate=1e-3, gamma=1.0, seed=0, device="cpu")
before, _ = evaluate_policy(model, env, n_eval_episodes=100, deterministic=False)
model.learn(6000)
after, _ = evaluate_policy(model, env, n_eval_episodes=100, deterministic=False)
print(f"Mean utility went from {before:.3f} to {after:.3f}")
