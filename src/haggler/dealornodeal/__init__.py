"""Deal or No Deal (Lewis et al. 2017): a negotiator that learns to split items from dialogues."""

import haggler.neural  # noqa: F401 (it names the extra if PyTorch is missing)
