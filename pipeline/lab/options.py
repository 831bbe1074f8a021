"""The options that say how to read a list, and which game to play on it."""

from dataclasses import dataclass, fields
from pathlib import Path

from pipeline.reading import ReadOptions


@dataclass(frozen=True)
class ListOptions(ReadOptions):
    reveal: str | None = None
    category: str | None = None
    exclude: str | Path | None = None

    @property
    def reading(self) -> ReadOptions:
        return ReadOptions(
            **{field.name: getattr(self, field.name) for field in fields(ReadOptions)}
        )

    def for_vocabulary(self) -> "ListOptions":
        """For `--words`, when the secrets are another list: that is the sheet that is meant."""
        return ListOptions(
            language=self.language,
            fold_accents=self.fold_accents,
            reveal=self.reveal,
            exclude=self.exclude,
        )
