"""Packing the files of users' players, for a worker that shares no disk with us."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from os.path import normpath
from pathlib import Path
from pickletools import genops

from pipeline.code_digest import read_module
from pipeline.errors import HangmanError, PlayerError
from pipeline.jobs.piece import Piece, Played
from pipeline.players.own.allowances import Limits
from pipeline.players.own.contained import OwnProcess
from pipeline.players.own.data_files import ABSENT, FILE_NAME, file_names, pack, unpacked_uploads
from pipeline.players.own.messages import CHEAT, HONEST, STRATEGY
from pipeline.players.spec import Spec


def with_files(piece: Piece) -> Piece:
    """Each player takes the files that it opens on loading, and those that its code names."""
    specs = {piece.strategy, *(defendant for _, defendant in piece.matchups)}
    packed = {spec: _packed(spec, piece.limits) for spec in specs}
    matchups = [(lives, packed[spec]) for lives, spec in piece.matchups]
    return piece._replace(strategy=packed[piece.strategy], matchups=matchups)


def unless_files_were_missed(played: Played) -> Played:
    """Games are void if a player did not find a file that it would have found here."""
    for player, files in played.data_files.items():
        for path, checksum in files.items():
            if checksum == ABSENT and Path(path).is_file():
                message = (
                    f"{player} did not find '{path}' on the cluster. Write the file's name in the "
                    "code, as a path from the player's folder, so that it travels."
                )
                return Played(failures=[PlayerError(message)])
    return played


def _packed(spec: Spec, limits: Limits) -> Spec:
    if spec.own is None or spec.is_rule:
        return spec
    folder = spec.own.folder
    waiting = [spec.own.path] if spec.own.path else []
    if spec.own.path is None:  # A function in memory has its strings in its pickle.
        texts = [text for _, text, _ in genops(spec.own.source) if isinstance(text, str)]
        waiting += [folder / text for text in texts if FILE_NAME.fullmatch(text) and text[0] != "/"]
    with suppress(HangmanError):  # The worker will meet the fault too, and report it.
        loaded = OwnProcess(spec, (STRATEGY, HONEST, CHEAT), limits)
        loaded.close()
        waiting += [Path(path) for path in loaded.data_files if not _is_hidden(path, folder)]
    luggage = unpacked_uploads(spec.own) or {}
    while waiting:
        path = Path(normpath(waiting.pop()))
        if path not in luggage and path.is_file():
            luggage[path] = pack(path)
            for pattern in _patterns(luggage[path].content) if path.suffix == ".py" else []:
                waiting += [*folder.glob(pattern), *path.parent.glob(pattern)]
    return replace(spec, own=replace(spec.own, luggage=luggage))


def _patterns(source: bytes) -> Iterator[str]:
    """For the modules that it imports, and for names such as "a.txt" and f"words{n}.txt"."""
    for name in read_module(source).imports:
        yield from (f"{name}.py", f"{name}/**/*.py")
    yield from (name for name in file_names(source) if not name.startswith("/"))


def _is_hidden(path: str, folder: Path) -> bool:
    """What a library reads from such a place may be a key, and stays here."""
    return any(part.startswith(".") for part in Path(path).parts if part not in folder.parts)
