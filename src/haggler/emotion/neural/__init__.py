"""Think Twice's neural stages. They need the `neural` extra."""

from haggler.errors import require

require("torch", "neural")
require("transformers", "neural")

from haggler.emotion.neural.chat import Chat  # noqa: E402
from haggler.emotion.neural.detector import GraphDetector  # noqa: E402
from haggler.emotion.neural.system import load_pipeline, train  # noqa: E402
from haggler.emotion.neural.training import Training  # noqa: E402

__all__ = ["Chat", "GraphDetector", "Training", "load_pipeline", "train"]
