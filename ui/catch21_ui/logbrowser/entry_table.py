"""One game's entries as a table, each with the picture that was on air after it."""

from bisect import bisect_right
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QFont

from catch21_control.audit.irregularities import irregularities
from catch21_control.audit.story import Story, StoryEntry
from catch21_control.audit.text import legible
from catch21_control.feed.playback import aired
from catch21_control.onair import Update
from catch21_control.rules import events as e
from catch21_ui.widgets import style

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

TITLES = ("Entry", "Timecode", "What happened")
_NO_PARENT = QModelIndex()


class EntryTableModel(QAbstractTableModel):
    def __init__(self, story: Story) -> None:
        super().__init__()
        self.story, self.beats = story, story.beats
        rows = {beat.entry.id: row for row, beat in enumerate(self.beats)}
        moments = list(aired(story.entries))
        self._updates = [moment.update for moment in moments]
        self.picture_rows = [rows[moment.entry] for moment in moments]
        self.stage_rows = [row for row, beat in enumerate(self.beats) if _opens_a_stage(beat)]
        self.irregular: dict[int, list[str]] = {}
        for each in irregularities(story):
            told = self.irregular.setdefault(rows.get(each.entry.id, 0), [])
            told.append(f"{each.what}: {each.detail}")

    def picture(self, row: int, *, with_cues: bool) -> Update:
        """What was on air after this row. A solitaire clock is shown stopped."""
        update = self._updates[bisect_right(self.picture_rows, row) - 1].copy()
        if not with_cues:
            update["cues"] = []
        if clock := update["clock"]:
            update["clock"] = {**clock, "running": False}
        return update

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.beats)

    def columnCount(self, parent: Index = _NO_PARENT) -> int:
        return len(TITLES)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        return TITLES[section] if across and role == Role.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> Any:
        row, column = index.row(), index.column()
        beat = self.beats[row]
        if role == Role.DisplayRole:
            mark = "▲ " if row in self.irregular else ""
            return legible((str(beat.entry.id), beat.entry.timecode, mark + beat.text)[column])
        if role == Role.ForegroundRole:
            return QColor(self._colour(row) if column == 2 else style.DIM)
        if role == Role.FontRole and column == 2:
            font = QFont()
            font.setStrikeOut(beat.entry.id in self.story.fates)
            font.setBold(_opens_a_stage(beat))
            return font
        return None

    def _colour(self, row: int) -> str:
        entry = self.beats[row].entry
        if row in self.irregular:
            return style.AMBER
        stands = entry.data.keep is not None and entry.id not in self.story.fates
        return style.TEXT if stands or entry.kind == "note" else style.DIM


def _opens_a_stage(beat: StoryEntry) -> bool:
    played = beat.entry.data.plays if beat.entry.kind in ("start", "play") else ()
    return any(isinstance(play.events[0], e.GameStarted | e.StageStarted) for play in played)
