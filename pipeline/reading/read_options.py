"""How to read a list."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Columns:
    """Each column is a header's name or a number from 1. None lets the file say."""

    word: str | None = None  # Or "all", for every cell.
    weight: str | None = None  # Or "none".
    category: str | None = None  # Or "none", or "header" if each column is a category.
    fill_down: bool | None = None  # Whether a blank category is the one above it.


@dataclass(frozen=True)
class ReadOptions:
    language: str | None = None
    encoding: str | None = None  # UTF-8, unless the file names its own.
    sheet: str | None = None  # Of a workbook: a name, or "all". Unless told, the first.
    columns: Columns = field(default_factory=Columns)
    fold_accents: bool = False
    phrases: bool | None = None  # Unless told, kept where one entry in ten holds a space.
    are_secrets: bool = False  # Unless told, secrets keep their phrases however few they are.

    def given(self) -> list[str]:
        """The options that are set, as `name=value` with the command line's names."""
        values = {
            "language": self.language,
            "encoding": self.encoding,
            "sheet": self.sheet,
            "word-column": self.columns.word,
            "weight-column": self.columns.weight,
            "category-column": self.columns.category,
        }
        given = [f"{name}={value}" for name, value in values.items() if value is not None]
        if self.fold_accents:
            given.append("fold-accents")
        if self.are_secrets:
            given.append("secrets")
        for name, flag in (("fill-down", self.columns.fill_down), ("phrases", self.phrases)):
            if flag is not None:
                given.append(name if flag else f"no-{name}")
        return given
