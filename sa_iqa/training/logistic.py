"""Logistic regression, with a hidden layer or without, for the small classifiers inside a head."""

import torch
from torch import Tensor
from torch.nn import functional

_STEPS = 100
_NETWORK_STEPS, _BATCH, _RATE, _DECAY, _DROPPED = 800, 256, 3e-3, 0.1, 0.2


def fit_logistic(features: Tensor, labels: Tensor, classes: int, penalty: float) -> Tensor:
    """Return ``(classes, width + 1)``: each class's weights, and then its bias.

    ``penalty`` is on the squared weights of standardised features, against the mean loss. Every class counts
    alike, however many rows it has.
    """
    (rows, centre, scale), labels = _standardised(features), labels.cpu()
    shares = 1 / labels.bincount(minlength=classes).clamp(min=1)
    with torch.enable_grad(), torch.autocast("cpu", enabled=False):
        weight, bias = torch.zeros(classes, rows.shape[1]).requires_grad_(), torch.zeros(classes).requires_grad_()
        optimizer = torch.optim.LBFGS([weight, bias], max_iter=_STEPS, history_size=20, line_search_fn="strong_wolfe")

        def closure() -> Tensor:
            optimizer.zero_grad()
            loss = functional.cross_entropy(rows @ weight.T + bias, labels, shares) + penalty * weight.square().sum()
            loss.backward()
            return loss

        optimizer.step(closure)
    return _on_raw_features(weight, bias, centre, scale)


def fit_network(features: Tensor, labels: Tensor, hidden: int, generator: torch.Generator) -> tuple[Tensor, Tensor]:
    """Return ``(hidden, width + 1)`` and ``(hidden + 1,)``: the layers around a GELU that give the log odds of a 1."""
    (rows, centre, scale), labels = _standardised(features), labels.float().cpu()
    first = torch.randn(hidden, rows.shape[1], generator=generator) / (3 * rows.shape[1]) ** 0.5
    parts = first, bias, second, offset = first, torch.zeros(hidden), torch.zeros(hidden), torch.zeros(1)
    optimizer = torch.optim.AdamW([part.requires_grad_() for part in parts], weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, _RATE, _NETWORK_STEPS)
    with torch.enable_grad(), torch.autocast("cpu", enabled=False):
        for batch in torch.randint(len(rows), (_NETWORK_STEPS, _BATCH), generator=generator):
            kept = (torch.rand(_BATCH, rows.shape[1], generator=generator) > _DROPPED) / (1 - _DROPPED)
            odds = functional.gelu(rows[batch] * kept @ first.T + bias) @ second + offset
            optimizer.zero_grad()
            functional.binary_cross_entropy_with_logits(odds, labels[batch]).backward()
            optimizer.step()
            schedule.step()
    return _on_raw_features(first, bias, centre, scale), torch.cat([second, offset]).detach()


def _standardised(features: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    features = features.detach().float().cpu()
    centre, scale = features.mean(0), features.std(0, correction=0) + 1e-3 * features.std()
    return (features - centre) / scale, centre, scale


def _on_raw_features(weight: Tensor, bias: Tensor, centre: Tensor, scale: Tensor) -> Tensor:
    raw = weight.detach() / scale
    return torch.cat([raw, (bias.detach() - raw @ centre)[:, None]], 1)
