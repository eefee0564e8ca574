"""The user's torch.nn.Module as a network that plays. app/python/learn/python_model.cc calls these classes."""

import copy
import traceback
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from types import TracebackType
from typing import TYPE_CHECKING, Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from ._core import Game
from ._tensors import Stored, restored, stored

if TYPE_CHECKING:
    from ._learner import Learner

Model = nn.Module | Callable[[Game], nn.Module]
Loss = Callable[[Tensor, Tensor, dict[str, Any]], Tensor]
Optimiser = torch.optim.Optimizer | Callable[[Iterable[nn.Parameter]], torch.optim.Optimizer]


@dataclass
class Blame:
    """Turns an exception in the user's code into one that says whose it was, and keeps the first for its traceback."""

    culprit: str
    failures: list[Exception]

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, trace: TracebackType | None) -> None:
        if not isinstance(error, Exception):
            return
        self.failures[:] = self.failures or [error]
        frames = traceback.extract_tb(trace)
        frame = next((one for one in reversed(frames) if not one.filename.startswith(torch.__path__[0])), frames[-1])
        raise RuntimeError(f"{self.culprit} raised {type(error).__name__}: {error} ({frame.filename}:{frame.lineno})")


class Models:
    """What the user gave one job."""

    def __init__(self, models: Sequence[Model], loss: Loss | None, optimiser: Optimiser | None) -> None:
        if not all(map(callable, models)):
            raise ValueError("a model must be a torch.nn.Module, or a class or function that makes one from a Game")
        self.models, self.loss, self.optimiser = models, loss, optimiser
        self.failures: list[Exception] = []

    def blame(self, culprit: str) -> Blame:
        return Blame(culprit, self.failures)

    def to_train(self, game: str, rules: str, seats: int, seed: int, networks: int) -> "Blueprint":
        model = self.models[0]
        if isinstance(model, nn.Module) and networks > 1:
            raise ValueError("seats: a module trains at one number of seats; for several, give its class")
        if isinstance(self.optimiser, torch.optim.Optimizer) and not isinstance(model, nn.Module):
            raise ValueError("optimiser: with a model's class, give a function that makes one from the parameters")
        return Blueprint(self, self._build(model, Game(game, seats, rules), seed), Game(game, seats, rules))

    def to_play(self, game: str, rules: str, seats: int, name: str) -> "Blueprint":
        """A file's `name` only chooses among the models that the user gave."""
        modules = [self._build(model, Game(game, seats, rules), 0) for model in self.models]
        for module in modules:
            if type(module).__name__ == name or len(modules) == 1:
                return Blueprint(self, module, Game(game, seats, rules))
        given = ", ".join(type(module).__name__ for module in modules)
        raise ValueError(f"its weights are for the class {name!r}, which is not among those given: {given}")

    def _build(self, model: Model, game: Game, seed: int) -> nn.Module:
        if isinstance(model, nn.Module):
            return model
        with self.blame("the model's constructor"), torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            module: object = model(game)
        if not isinstance(module, nn.Module):
            raise ValueError(f"the model's constructor gave a {type(module).__name__}, not a torch.nn.Module")
        return module


def _columns_by_shape(game: Game) -> dict[tuple[int, ...], NDArray[np.int32]]:
    """For each shape that a policy may have, [actions, terms]: the entries whose sum is each action's logit."""
    origins, destinations = game.action_places().astype(np.int32).T
    rows, columns = game.grid().shape[1:]
    places = len(game.coordinates())
    squares = game.coordinates() @ np.array([columns, 1], np.int32)
    terms = {
        (2, places): [origins, places + destinations],
        (2, rows, columns): [squares[origins], rows * columns + squares[destinations]],
        (places, places): [origins * places + destinations],
        (len(origins),): [np.arange(len(origins))],
    }
    return {shape: np.stack(arrays, axis=1).astype(np.int32) for shape, arrays in terms.items()}


class Blueprint:
    """One module for one game and number of seats, from which its players are copied."""

    def __init__(self, models: Models, module: nn.Module, game: Game) -> None:
        self.models, self.module, self.seats = models, module, game.seats
        self.name = type(module).__name__
        self.on_grid = getattr(module, "on_grid", False) is True
        self._columns = _columns_by_shape(game)
        self._blame = models.blame("the model")
        with self._blame:
            self._prototype = copy.deepcopy(module).cpu().eval()

        # So that most faults show before anything is written.
        start = torch.from_numpy(game.grid() if self.on_grid else game.observation()).float()
        with torch.no_grad():
            self.forward(self._prototype, torch.stack([start] * 3))

    def forward(self, module: nn.Module, observations: Tensor) -> tuple[Tensor, NDArray[np.int32], Tensor, Any]:
        """The policy in rows, the columns that make each action's logit, the values, and all that was returned."""
        with self._blame:
            outputs = module(observations)
        if not isinstance(outputs, tuple | list) or len(outputs) < 2 or not all(map(torch.is_tensor, outputs[:2])):
            raise RuntimeError(f"the model returned a {type(outputs).__name__}, not two tensors: policy and values")

        policy, values = outputs[:2]
        size = observations.shape[0]
        columns = self._columns.get(policy.shape[1:])
        if columns is None or policy.shape[0] != size:
            shapes = " or ".join(str([size, *shape]) for shape in self._columns)
            raise RuntimeError(f"the model's policy has the wrong shape: {list(policy.shape)}, not {shapes}")
        if values.shape != (size, self.seats):
            raise RuntimeError(
                f"the model's values have the wrong shape: {list(values.shape)}, not {[size, self.seats]}"
            )
        return policy.reshape(size, -1).float(), columns, values.float(), outputs

    def weights(self) -> Stored:
        return stored(self._prototype.state_dict())

    def load(self, module: nn.Module, weights: dict[str, Tensor]) -> None:
        try:
            module.load_state_dict(weights)
        except RuntimeError as error:
            raise ValueError(f"the weights do not fit {self.name}: {' '.join(str(error).split())}") from error

    def player(self, weights: Stored, device: str) -> Callable[[NDArray[np.float32]], tuple[NDArray[Any], ...]]:
        module = copy.deepcopy(self._prototype).requires_grad_(False)
        self.load(module, restored(weights))
        module.to(device)

        def play(observations: NDArray[np.float32]) -> tuple[NDArray[Any], ...]:
            with torch.inference_mode():
                policy, columns, values, _ = self.forward(module, torch.from_numpy(observations).to(device))
                return policy.cpu().contiguous().numpy(), columns, values.cpu().contiguous().numpy()

        return play

    def learner(self, weights: Stored, device: str, **settings: float) -> "Learner":
        from ._learner import Learner

        self.load(self.module, restored(weights))
        return Learner(self, device, **settings)
