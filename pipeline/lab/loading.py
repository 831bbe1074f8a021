"""Stored lists and solutions as the players need them, each read once in a job."""

from pipeline.game.lexicon import Lexicon, WordList
from pipeline.jit import on_compile
from pipeline.lab.workspace import Workspace
from pipeline.solvers.solution import Problem, Solution
from pipeline.store.solutions import load_solution
from pipeline.tournament.jobs import PackedList, unpack

_COMPILING = "Compiling kernels. This happens once, and takes up to a minute in all."


class Loader:
    def __init__(self, workspace: Workspace) -> None:
        self.database = workspace.database
        self._lists: dict[str, PackedList] = {}
        self._solutions: dict[Problem, Solution] = {}
        on_compile(lambda: workspace.progress.hint(_COMPILING))

    def packed(self, name: str) -> PackedList:
        if name not in self._lists:
            query = "SELECT word, usage, checksum FROM words JOIN wordlists USING (wordlist)"
            rows = self.database.frame(f"{query} WHERE wordlist = $name", name=name).sort("word")
            text, usage = rows["word"].str.join(" ").item(), rows["usage"].to_numpy(writable=True)
            self._lists[name] = PackedList(name, rows["checksum"][0], text, usage)
        return self._lists[name]

    def words(self, name: str) -> WordList:
        return unpack(self.packed(name))

    def lexicon(self, problem: Problem) -> Lexicon:
        return self.words(problem.wordlist).lexicon(problem.length)

    def solution(self, problem: Problem) -> Solution:
        if problem not in self._solutions:
            with self.database.reading():
                lexicon = self.lexicon(problem)
                self._solutions[problem] = load_solution(self.database, problem, lexicon)
        return self._solutions[problem]
