"""A GRU that is given its input gates.

PyTorch's own multiplies out the input at every token, and on a CPU adds up the weights' gradient
one step at a time. Here the gates can come from a table, and the gradient is one product.
"""

from __future__ import annotations

from typing import Any

import torch
from torch import Tensor


def step(gates: Tensor, state: Tensor, weight: Tensor) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The next state, and what its gradient needs. Gates are reset, update and new, in order."""
    cut = 2 * state.shape[-1]
    recalled = state @ weight
    opened = (gates[..., :cut] + recalled[..., :cut]).sigmoid_()
    reset, update = opened.chunk(2, -1)
    recalled = recalled[..., cut:]
    new = torch.addcmul(gates[..., cut:], reset, recalled).tanh_()
    return torch.lerp(new, state, update), opened, new, recalled


def run(gates: Tensor, weight: Tensor) -> Tensor:
    """The state after each step, from a state of zero. Time is the first dimension.

    Several GRUs run at once if `weight`, and `gates` after time, have a dimension for them.
    """
    return _Recurrence.apply(gates, weight.to(gates.dtype))


class _Recurrence(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, gates: Tensor, weight: Tensor) -> Tensor:
        states = [gates.new_zeros(*gates.shape[1:-1], weight.shape[-2])]
        parts = []
        with torch.autocast(gates.device.type, enabled=False):
            for now in gates:
                state, *rest = step(now, states[-1], weight)
                states.append(state)
                parts.append(rest)
        history = torch.stack(states)
        context.save_for_backward(weight, history)
        context.parts = parts
        return history[1:]

    @staticmethod
    def backward(context: Any, wanted: Tensor) -> tuple[Tensor, Tensor]:
        weight, history = context.saved_tensors
        width, before = weight.shape[-2], history[:-1]
        slopes = wanted.new_empty(*wanted.shape[:-1], 3 * width)
        new_slopes = torch.empty_like(before)
        transposed = weight.mT.contiguous()
        carried = torch.zeros_like(history[0])
        for time in reversed(range(len(wanted))):
            opened, new, recalled = context.parts[time]
            reset, update = opened.chunk(2, -1)
            to_reset, to_update, to_recalled = slopes[time].chunk(3, -1)
            total = carried + wanted[time]
            kept = total * update
            to_new = new_slopes[time]
            torch.ops.aten.tanh_backward(total - kept, new, grad_input=to_new)
            torch.mul(to_new, reset, out=to_recalled)
            torch.ops.aten.sigmoid_backward(to_new * recalled, reset, grad_input=to_reset)
            torch.mul(kept, before[time] - history[time + 1], out=to_update)
            carried = (slopes[time] @ transposed).add_(kept)
        to_weight = before.movedim(0, -3).flatten(-3, -2).mT @ slopes.movedim(0, -3).flatten(-3, -2)
        slopes[..., 2 * width :] = new_slopes
        return slopes, to_weight
