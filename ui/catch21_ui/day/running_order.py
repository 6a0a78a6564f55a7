"""The day's episodes, kept in a file so that they outlive the console."""

import os
from datetime import datetime
from pathlib import Path

import msgspec

from catch21_control.disk import flush_to_disk
from catch21_control.errors import Problem
from catch21_control.home import home
from catch21_ui.day.episode import Episode

FORMAT = 1
MOST_EPISODES = 200


class StandIns(msgspec.Struct, frozen=True):
    """The simulated seats of one rehearsal."""

    game: int
    seats: tuple[int, ...]


class RunningOrder(msgspec.Struct):
    """This is a stored format: add fields with defaults, but never rename or drop one."""

    format: int = FORMAT
    episodes: list[Episode] = msgspec.field(default_factory=lambda: [Episode()])
    chosen: int = 0
    stand_ins: StandIns | None = None

    @property
    def episode(self) -> Episode:
        return self.episodes[self.chosen]

    @property
    def untouched(self) -> bool:
        return not any(name for episode in self.episodes for name in episode.names)

    def choose(self, index: int) -> None:
        self.chosen = max(0, min(index, len(self.episodes) - 1))

    def add(self, episode: Episode | None = None) -> None:
        """At the end. By default, a new one like the last."""
        if len(self.episodes) >= MOST_EPISODES:
            raise Problem(f"The running order is at the limit of {MOST_EPISODES} episodes.")
        taken = {each.number for each in self.episodes}
        self.episodes.append(episode or self.episodes[-1].following(taken))
        self.choose(len(self.episodes) - 1)

    def remove(self) -> None:
        del self.episodes[self.chosen]
        self.replace(self.episodes, self.chosen)

    def move(self, by: int) -> None:
        episode = self.episodes.pop(self.chosen)
        self.chosen = max(0, min(self.chosen + by, len(self.episodes)))
        self.episodes.insert(self.chosen, episode)

    def replace(self, episodes: list[Episode], chosen: int = 0) -> None:
        self.episodes = episodes or [Episode()]
        self.choose(chosen)

    def save(self, path: Path) -> None:
        """All or nothing: a crash meanwhile leaves the last one whole."""
        draft = path.with_name(f"{path.name}.{os.getpid()}.new")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with draft.open("wb") as file:
                file.write(msgspec.json.format(msgspec.json.encode(self)))
                file.flush()
                flush_to_disk(file.fileno())
            draft.replace(path)
        except OSError as error:
            raise Problem(f"The running order {path} cannot be saved: {error.strerror}.") from None


def default_path() -> Path:
    return home() / "running-order.json"


def load(path: Path) -> tuple[RunningOrder, str]:
    """The saved running order; or a new one, with a message saying why the file was set aside."""
    try:
        order = msgspec.json.decode(path.read_bytes(), type=RunningOrder)
    except FileNotFoundError:
        return RunningOrder(), ""
    except OSError as error:
        return RunningOrder(), _set_aside(path, f"cannot be read ({error.strerror})")
    except (msgspec.DecodeError, UnicodeError) as error:
        return RunningOrder(), _set_aside(path, f"is damaged ({error})")
    except RecursionError:
        return RunningOrder(), _set_aside(path, "is damaged (it is nested too deeply)")
    if order.format > FORMAT:
        return RunningOrder(), _set_aside(path, "is from a later release")
    order.replace(order.episodes, order.chosen)
    return order, ""


def _set_aside(path: Path, why: str) -> str:
    kept = path.with_name(f"{path.stem}-{datetime.now():%Y%m%d-%H%M%S}{path.suffix}")
    try:
        path.rename(kept)
    except OSError:
        return f"The saved running order {why}."
    return f"The saved running order {why}: it is kept as {kept.name}."
