"""The user's torch.nn.Module while it learns. app/python/learn/python_model.cc calls this class."""

import json
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from ._models import Blueprint
from ._tensors import Stored, restored, stored

# Not an infinity, which would give NaN for a sample with no policy.
_IMPOSSIBLE = -1e9


def _cross_entropy(logits: Tensor, policy: Tensor) -> Tensor:
    return -(policy * logits.log_softmax(1)).sum(1).mean()


def _require_finite(tensor: Tensor, subject: str) -> None:
    if not tensor.isfinite().all():
        raise RuntimeError(subject.format("NaN" if tensor.isnan().any() else "an infinity"))


class Learner:
    def __init__(
        self,
        blueprint: Blueprint,
        device: str,
        rate: float,
        weight_decay: float,
        others: float,
        saturation: float,
        huber_delta: float,
    ) -> None:
        self.blueprint, self.models, self.device = blueprint, blueprint.models, device
        self.module = blueprint.module.to(device)
        self.first_rate, self.saturation, self.huber_delta = rate, saturation, huber_delta
        self.seat_weights = torch.tensor([1.0] + [others] * (blueprint.seats - 1), device=device)

        given = self.models.optimiser
        with self.models.blame("the optimiser"):
            if given is None:
                given = torch.optim.AdamW(self.module.parameters(), rate, (0.9, 0.99), 1e-8, weight_decay, fused=True)
            self.optimiser = given if isinstance(given, torch.optim.Optimizer) else given(self.module.parameters())
            self.optimiser.state.clear()  # it may have served another run
            for group in self.optimiser.param_groups:
                group.setdefault("initial_lr", group["lr"])

    def step(self, rate: float, **arrays: NDArray[Any]) -> tuple[float, float]:
        """A step that fails changes nothing, so the checkpoint that follows is sound."""
        batch = {name: torch.from_numpy(array).to(self.device) for name, array in arrays.items()}
        buffers = [buffer.clone() for buffer in self.module.buffers()]
        try:
            with torch.enable_grad():
                losses = self._find_gradients(batch)
        except RuntimeError:
            for buffer, before in zip(self.module.buffers(), buffers, strict=True):
                buffer.copy_(before)
            raise

        with self.models.blame("the optimiser"):
            for group in self.optimiser.param_groups:
                group["lr"] = group["initial_lr"] * rate / self.first_rate if self.first_rate > 0 else 0.0
            self.optimiser.step()
        return losses

    def _find_gradients(self, batch: dict[str, Any]) -> tuple[float, float]:
        rows, columns, values, batch["outputs"] = self.blueprint.forward(self.module.train(), batch["observations"])
        first, *more = (
            rows.gather(1, torch.from_numpy(term).to(self.device, torch.int64).take(batch["actions"]))
            for term in columns.T
        )
        logits = sum(more, first).masked_fill(~batch["legal"], _IMPOSSIBLE)
        policy_loss = _cross_entropy(logits, batch["policy"])

        if self.models.loss is None:
            errors = functional.huber_loss(
                self._saturated(values), self._saturated(batch["values"]), reduction="none", delta=self.huber_delta
            )
            loss = policy_loss + (errors @ self.seat_weights).mean()
        else:
            with self.models.blame("the loss"):
                loss = self.models.loss(logits, values, batch)
            if not torch.is_tensor(loss) or loss.numel() != 1:
                raise RuntimeError("the loss has the wrong shape: it must be a tensor of one number")
        _require_finite(values, "the model returned {} in its values")
        _require_finite(policy_loss, "the model returned {} in its policy")
        _require_finite(loss, "the loss is {}")

        with self.models.blame("the backward pass"):
            self.module.zero_grad()
            torch.autograd.backward(loss)
            gradients = [parameter.grad.sum() for parameter in self.module.parameters() if parameter.grad is not None]
            total = torch.stack(gradients).sum()
        _require_finite(total, "the model's gradients hold {}")
        return self._own_error(values.detach(), batch["values"]), policy_loss.item()

    @torch.no_grad()
    def value_loss(self, observations: NDArray[np.float32], wanted: NDArray[np.float32]) -> float:
        parts = torch.split(torch.from_numpy(observations), 1024)
        values = torch.cat([self.blueprint.forward(self.module.eval(), part.to(self.device))[2] for part in parts])
        return self._own_error(values, torch.from_numpy(wanted).to(self.device))

    def _saturated(self, values: Tensor) -> Tensor:
        return (values / self.saturation).tanh() * self.saturation if self.saturation > 0 else values

    def _own_error(self, values: Tensor, wanted: Tensor) -> float:
        return functional.mse_loss(self._saturated(values[:, 0]), self._saturated(wanted[:, 0])).item()

    def _float_tensors(self) -> list[Tensor]:
        return [tensor for tensor in self.module.state_dict().values() if tensor.is_floating_point()]

    def flat_weights(self) -> NDArray[np.float32]:
        return torch.cat([tensor.flatten().float().cpu() for tensor in self._float_tensors()]).numpy()

    def set_flat_weights(self, weights: NDArray[np.float32]) -> None:
        tensors = self._float_tensors()
        parts = torch.split(torch.from_numpy(weights), [tensor.numel() for tensor in tensors])
        for tensor, part in zip(tensors, parts, strict=True):
            tensor.copy_(part.view(tensor.shape))

    def weights(self) -> Stored:
        return stored(self.module.state_dict())

    def state(self) -> Stored:
        """The weights and the optimiser's state. What is not a tensor goes as JSON, since a pickle could run code."""
        tensors = {f"weights.{name}": tensor for name, tensor in self.module.state_dict().items()}
        rest: dict[str, object] = {}
        for number, entries in self.optimiser.state_dict()["state"].items():
            for key, value in entries.items():
                (tensors if torch.is_tensor(value) else rest)[f"optimiser.{number}.{key}"] = value
        with self.models.blame("saving the optimiser"):
            text = json.dumps({"class": type(self.optimiser).__name__, "entries": rest})
        return stored({**tensors, "json": torch.frombuffer(bytearray(text.encode()), dtype=torch.uint8)})

    def set_state(self, state: Stored) -> None:
        tensors = restored(state)
        notes = json.loads(tensors.pop("json").numpy().tobytes())
        if notes["class"] != type(self.optimiser).__name__:
            raise ValueError(f"its optimiser was {notes['class']!r} and is now {type(self.optimiser).__name__!r}")

        weights = {}
        entries: dict[int, dict[str, object]] = {}
        for name, value in (tensors | notes["entries"]).items():
            if name.startswith("weights."):
                weights[name.removeprefix("weights.")] = value
            else:
                _, number, key = name.split(".", 2)
                entries.setdefault(int(number), {})[key] = value
        self.blueprint.load(self.module, weights)
        self.optimiser.load_state_dict(self.optimiser.state_dict() | {"state": entries})
