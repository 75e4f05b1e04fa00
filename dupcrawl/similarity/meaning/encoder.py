"""The embedding model. Its libraries take seconds to import, so that happens only when one is loaded."""

import importlib
import logging
import os
import warnings
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from xxhash import xxh3_64

from dupcrawl.messages import matching as say
from dupcrawl.messages.phrases import shortened
from dupcrawl.model.errors import AuditError
from dupcrawl.similarity.meaning.vectors import Vectors, unit

logger = logging.getLogger(__name__)

_PER_GPU_BATCH = 64
_PER_CPU_BATCH = 8
_CAUSE_LENGTH = 400
_HUB_TIMEOUT = 30


class Encoder(Protocol):
    @property
    def identity(self) -> str:
        """Differs between any two models that give different vectors."""

    @property
    def batch_size(self) -> int:
        """As many passages as take well under a second."""

    def encode(self, passages: Sequence[str]) -> Vectors:
        """A row for each passage, made from all of its text."""


def import_from_extra(module: str) -> Any:
    """Importing by name also keeps the type checker out of torch."""
    try:
        return importlib.import_module(module)
    except Exception as error:
        raise AuditError(say.needs_meaning_extra(_cause(error))) from error


@lru_cache(maxsize=1)
def load_encoder(name: str) -> Encoder:
    folder = Path(name).expanduser()
    if not folder.is_dir() and (name.startswith((".", "~")) or folder.is_absolute() or not name):
        raise AuditError(say.model_is_no_folder(name))
    # Threads that spin while they wait for each other made embedding three times slower on a busy machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    with warnings.catch_warnings(action="ignore"):
        library = import_from_extra("sentence_transformers")
        _silence_libraries()
        try:
            return _LocalModel(library, name, folder if folder.is_dir() else None)
        except Exception as error:
            raise AuditError(say.cannot_load_model(name, _cause(error))) from error


class _LocalModel:
    def __init__(self, library: Any, name: str, folder: Path | None) -> None:
        def load(*, local: bool) -> Any:
            return library.SentenceTransformer(str(folder or name), local_files_only=local, trust_remote_code=False)

        try:
            model = load(local=True)
        except Exception:
            if folder:
                raise
            _reach_hub()
            logger.info(say.downloading_model(name))
            model = load(local=False)
        # Many models are published as bfloat16, which is several times slower on a CPU.
        self._model = model.float()
        self._is_on_cpu = model.device.type == "cpu"
        self.batch_size = _PER_CPU_BATCH if self._is_on_cpu else _PER_GPU_BATCH
        self.identity = _digest_of_folder(folder) if folder else _digest_of_weights(name, model)
        if not np.isfinite(self.encode([say.TRIAL_TEXT])).all():
            raise ValueError(say.VECTORS_ARE_NOT_NUMBERS)

    def encode(self, passages: Sequence[str]) -> Vectors:
        parts_of = [self._parts_that_fit(passage) for passage in passages]
        vectors = self._model.encode(
            [part for parts in parts_of for part in parts],
            # Alone, a passage has no padding: a CPU is then quickest, and no vector depends on its neighbours.
            batch_size=1 if self._is_on_cpu else self.batch_size,
            normalize_embeddings=True,
            show_progress_bar=False,
        )
        starts = np.cumsum([0, *map(len, parts_of[:-1])])
        return unit(np.add.reduceat(vectors, starts))

    def _parts_that_fit(self, text: str) -> list[str]:
        """The library would silently drop whatever is over the model's limit."""
        limit, tokenizer = self._model.max_seq_length, self._model.tokenizer
        if len(text) < 2 or not limit or not callable(tokenizer):
            return [text]
        prompt = self._model.prompts.get(self._model.default_prompt_name) or ""
        if len(tokenizer(prompt + text, verbose=False)["input_ids"]) <= limit:
            return [text]
        middle = len(text) // 2
        space = text.rfind(" ", middle // 2, middle)
        cut = space if space > 0 else middle
        return self._parts_that_fit(text[:cut]) + self._parts_that_fit(text[cut:])


def _reach_hub() -> None:
    """Without a network, the library would retry file after file for over a minute."""
    hub = import_from_extra("huggingface_hub")
    try:
        hub.get_session().head(hub.constants.ENDPOINT, timeout=_HUB_TIMEOUT)
    except Exception as error:
        raise OSError(say.hub_unreachable(_cause(error))) from error


def _digest_of_folder(folder: Path) -> str:
    digest = xxh3_64()
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder)
        if path.is_file() and not any(part.startswith(".") for part in inside.parts):
            digest.update(bytes(inside))
            with path.open("rb") as file:
                while chunk := file.read(2**20):
                    digest.update(chunk)
    return digest.hexdigest()


def _digest_of_weights(name: str, model: Any) -> str:
    """A name on the hub can come to stand for other weights."""
    digest = xxh3_64(f"{name} {model.max_seq_length}".encode())
    for weights in model.parameters():
        digest.update(weights.detach().cpu().contiguous().numpy().data)
    return digest.hexdigest()


def _silence_libraries() -> None:
    """They write bars and warnings straight to the terminal. Their failures still arrive as exceptions."""
    settings = import_from_extra("transformers").utils.logging
    settings.disable_progress_bar()
    settings.set_verbosity(logging.CRITICAL)
    for name in ("huggingface_hub", "sentence_transformers"):
        logging.getLogger(name).setLevel(logging.CRITICAL)


def _cause(error: Exception) -> str:
    return shortened(str(error) or type(error).__name__, _CAUSE_LENGTH)
