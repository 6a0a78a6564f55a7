"""The console's page for everything between games."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from catch21_control.protocol.booth import BoothView, Preview
from catch21_control.rules.names import seats_sharing_a_name
from catch21_control.rules.options import Mode
from catch21_control.rules.refusal import Refusal, listed
from catch21_questions.errors import BankError
from catch21_questions.serving.sets import parse_set
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.day import question_stock
from catch21_ui.day.check_tab import CheckTab
from catch21_ui.day.details_form import DetailsForm
from catch21_ui.day.episode import Episode
from catch21_ui.day.episode_files import file_faults
from catch21_ui.day.fields import bind, field_row, tab_layout
from catch21_ui.day.game_results import GameResults
from catch21_ui.day.game_starter import GameStarter, under_way
from catch21_ui.day.name_doubts import name_doubts
from catch21_ui.day.order_panel import OrderPanel
from catch21_ui.day.report_writer import readable_log
from catch21_ui.day.result_tab import ResultTab
from catch21_ui.day.running_order import StandIns
from catch21_ui.day.segment_tab import SegmentTab
from catch21_ui.day.setup_form import SetupForm
from catch21_ui.day.stand_ins import StandInCast
from catch21_ui.widgets.style import Button, ConfirmStrip, Label, Role

_ORDER_WIDTH = 372
_ASK_AFTER_MS = 250
_STARTS: dict[Mode, str] = {"casual": "game", "rehearsal": "rehearsal", "show": "show"}


class DayPage(QWidget):
    started = Signal()

    def __init__(
        self,
        link: EngineLink,
        bank_path: Path | None,
        parent: QWidget | None = None,
        settings_path: Path | None = None,
    ) -> None:
        super().__init__(parent)
        self.setAccessibleName("Day")
        self._link, self._bank = link, bank_path
        self._game: int | None = None
        self._log_read: str | None = None
        self._result_seen: str | None = None  # the seal of the last result put on show
        self._results = GameResults()
        self._chosen_in: int | None = None  # the latest game, when an episode was last chosen
        self._stand_in_seats: list[int] = []
        self._questions_wanted: tuple[str, Mode, str] | None = None
        self.confirm, self.notice = ConfirmStrip(), Label(wrap=True)
        self.order_panel = OrderPanel(self.confirm)
        self.form, self.details = SetupForm(), DetailsForm()
        self.check = CheckTab(
            link, lambda: question_stock.stock_for(self.order_panel.order.episode, self._bank)
        )
        self.result = ResultTab(link, self.confirm, settings_path)
        self.segment = SegmentTab()
        self.tabs = QTabWidget()
        self._starter = GameStarter(link, self.confirm, self)
        self._cast = StandInCast(link.address, self)
        self._asking = QTimer(self, singleShot=True, interval=_ASK_AFTER_MS)
        self._rehearse = Button("Rehearse it", lambda: self._start("rehearsal"), key="Ctrl+R")
        self._go = Button("Start", self._start, key="Ctrl+Return", tone="go")
        self._onward = Button("Next episode", self._next_episode, key="Ctrl+Return", tone="go")
        self._segment_go = Button(
            "Start the segment", self._solitaire, key="Ctrl+Return", tone="go"
        )
        self._lay_out()
        self._wire()
        self._show_episode()
        self._show_tab()
        if link.view:
            self._follow(link.view)
        if self.order_panel.load_fault:
            self._say(self.order_panel.load_fault, "error")

    def showEvent(self, event: QShowEvent) -> None:
        try:
            self.form.stacks = question_stock.stacks_in(self._bank)
            self.form.stack.sets = question_stock.sets_in(self._bank)
        except BankError as error:
            self._say(str(error), "error")
        self.form.show_episode(self.order_panel.order.episode)
        self.order_panel.refresh()
        if self._link.view:
            self._follow(self._link.view)

    def hideEvent(self, event: QHideEvent) -> None:
        self.confirm.cancel()
        self.order_panel.flush()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.order_panel.flush()
        self._cast.stop()
        self.result.reporter.stop()
        self.result.paperwork.handoff.stop()

    def _lay_out(self) -> None:
        self._setup = QWidget()
        self._setup.setFocusProxy(self.form.names[0])
        tab_layout(self._setup).addWidget(self.form, 0, Qt.AlignmentFlag.AlignTop)
        self.tabs.setAccessibleName("Steps of an episode")
        self.tabs.tabBar().setAccessibleName("Steps")
        self.tabs.tabBar().setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.setUsesScrollButtons(False)
        tabs = {"Set up": self._setup, "Crew and check": self.check}
        tabs |= {"Result": self.result, "Solitaire": self.segment, "Details": self.details}
        for number, (title, tab) in enumerate(tabs.items(), 1):
            self.tabs.addTab(tab, f"{title}   [Ctrl+{number}]")
            bind(f"Ctrl+{number}", self, partial(self._go_to, tab))
        self.order_panel.setFixedWidth(_ORDER_WIDTH)
        buttons = (self._rehearse, self._go, self._onward, self._segment_go)
        right = QVBoxLayout()
        right.setSpacing(4)
        right.addWidget(self.tabs, 1)
        right.addWidget(self.confirm)
        right.addLayout(field_row(self.notice, *buttons, stretch=(1,)))
        whole = QHBoxLayout(self)
        whole.setContentsMargins(0, 0, 0, 0)
        whole.setSpacing(10)
        whole.addWidget(self.order_panel)
        whole.addLayout(right, 1)

    def _wire(self) -> None:
        self._link.booth.connect(self._follow)
        self.tabs.currentChanged.connect(self._show_tab)
        self.order_panel.chosen.connect(self._show_episode)
        self.order_panel.chosen.connect(self._show_chosen_result)
        self.order_panel.added.connect(lambda: self._go_to(self._setup))
        self.order_panel.said.connect(self._say)
        self.form.edited.connect(self._edited)
        self.details.edited.connect(self._details_edited)
        self.details.swapped.connect(self._swap)
        self.form.entered.connect(self._start)
        self.segment.entered.connect(self._solitaire)
        self._asking.timeout.connect(self._ask_the_engine)
        self._starter.started.connect(self._started)
        for failed in (self._starter.failed, self.result.failed, self._cast.failed):
            failed.connect(self._show_error)

    def _follow(self, view: BoothView) -> None:
        if view["log_path"] != self._log_read:
            self._log_read = view["log_path"]
            self.order_panel.progress.read_log(readable_log(view))
            self.order_panel.refresh()
        if self.order_panel.progress.follow(view):
            self.order_panel.refresh()
        if view["game"] != self._game:
            self._game = view["game"]
            if view["edition"] is not None and view["mode"] != "rehearsal":
                self.check.preshow.forget()  # each episode needs a new check; a rehearsal does not
        self._cast.follow(view, self.order_panel.order.stand_ins)
        self._results.follow(view)
        if not self.isVisible():
            return
        self.check.show_view(view)
        self._onward.relabel(
            "Same names, clean game" if _should_be_played_again(view) else "Next episode"
        )
        if view["seal"] != self._result_seen:
            self._result_seen = view["seal"]
            if view["seal"] and not view["certified_by"]:
                if (place := self._place_of_latest_game()) is not None:
                    self.order_panel.choose(place)
                self._go_to(self.result)
        self._show_result(view)

    def _place_of_latest_game(self) -> int | None:
        return self.order_panel.progress.place_of(self._game, self.order_panel.order.episodes)

    def _show_chosen_result(self) -> None:
        self._chosen_in = self._game
        if self._link.view:
            self._show_result(self._link.view)

    def _show_result(self, view: BoothView) -> None:
        """The chosen episode's; but a game of no episode keeps the tab until one is chosen."""
        episode = self.order_panel.order.episode
        game = self.order_panel.progress.game_of(episode)
        if self._place_of_latest_game() is None and self._chosen_in != self._game:
            game = self._game
        if result := self._results.of(game, view) if game else None:
            self.result.show_view(result)
        else:
            self.result.show_unplayed(episode.title)

    def _go_to(self, tab: QWidget) -> None:
        self.tabs.setCurrentWidget(tab)
        self._focus(tab)

    def _focus(self, tab: QWidget) -> None:
        self.setFocusProxy(tab)
        if self.isVisible():
            tab.setFocus()  # with nothing selected, so that a stray key wipes no name

    def _show_tab(self) -> None:
        tab = self.tabs.currentWidget()
        self.confirm.cancel()
        self._onward.setVisible(tab is self.result)
        self._segment_go.setVisible(tab is self.segment)
        self._show_start()
        self._focus(tab)

    def _show_episode(self) -> None:
        self.details.show_episode(self.order_panel.order.episode)
        self.form.show_episode(self.order_panel.order.episode)
        self._want_questions(self.order_panel.order.episode)
        self._show_start()

    def _edited(self) -> None:
        episode = self.form.episode()
        self._want_questions(episode)
        self.confirm.cancel()
        self.order_panel.rewrite(episode)
        self.details.show_episode(episode)
        self._show_start()

    def _details_edited(self) -> None:
        self.form.show_episode(self.details.filled_in(self.order_panel.order.episode))
        self._edited()

    def _swap(self, stand_by: int, seat: int) -> None:
        self.form.show_episode(self.order_panel.order.episode.swapped(stand_by, seat))
        self._edited()

    def _want_questions(self, episode: Episode) -> None:
        """Forget the check of the questions if the edition, mode or stack has changed."""
        self.check.preshow.apply_rules_of(episode)
        wanted = (episode.edition, episode.mode, episode.stack)
        if wanted != self._questions_wanted:
            self._questions_wanted = wanted
            self.check.preshow.forget_questions()
            self.check.refresh()

    def _show_start(self) -> None:
        episode = self.order_panel.order.episode
        before = self.tabs.currentWidget() in (self._setup, self.check, self.details)
        self._go.setVisible(before)
        self._go.relabel(f"Start the {_STARTS[episode.mode]}")
        self._rehearse.setVisible(before and episode.mode != "rehearsal")
        self._say("")
        if before and not any(episode.names):
            self._say(
                "Type three names, with Enter after each. Phones and OBS are on the Set-up page.",
                "dim",
            )
        elif before:
            self._asking.start()

    def _ask_the_engine(self) -> None:
        """Say in advance why the episode could not start."""
        episode = self.order_panel.order.episode

        def answered(preview: Preview) -> None:
            if episode == self.order_panel.order.episode and not self.notice.text():
                warnings = [
                    *name_doubts(episode),
                    *file_faults(episode),
                    *question_stock.shortage(episode, self._bank),
                ]
                self._say(preview["error"] or " ".join(warnings), "warning")

        try:
            command = episode.command(episode.mode, self.form.stacks)
        except Refusal as refusal:
            self._say(str(refusal), "dim" if episode.empty_seats else "warning")
            return
        if shared := _shared_names(episode):
            self._say(shared[0], "warning")
        elif self._link.is_connected and not under_way(self._link.view):
            self._link.preview(command, answered)

    def _say(self, text: str, role: Role = "body") -> None:
        self._asking.stop()
        self.notice.say(text, role)

    def _show_error(self, text: str) -> None:
        self._say(text, "error")

    def _start(self, instead: Mode | None = None) -> None:
        episode = self.order_panel.order.episode
        mode = instead or episode.mode
        try:
            command = self._with_its_shoe(episode, mode).command(mode, self.form.stacks)
        except Refusal as refusal:
            self._go_to(self._setup)
            self.form.names[(episode.empty_seats or [1])[0] - 1].setFocus()
            self._show_error(str(refusal))
            return
        self.check.crew.record_all()
        self.check.preshow.stop()
        self._stand_in_seats = episode.stand_ins if mode == "rehearsal" else []
        self._starter.start(
            command,
            [
                *_shared_names(episode) + self._doubts(episode, mode),
                *name_doubts(episode),
                *file_faults(episode),
            ],
        )

    def _with_its_shoe(self, episode: Episode, mode: Mode) -> Episode:
        """A show whose shoe has passed the check is dealt from it, unless its set-up says not."""
        if mode != "show" or not self.check.preshow.has_a_real_shoe:
            return episode
        return replace(episode, house={"shoe": "real", **episode.house})

    def _doubts(self, episode: Episode, mode: Mode) -> list[str]:
        """What the operator must confirm first."""
        locked = {stack.name.casefold() for stack in self.form.stacks if stack.locked}
        chosen = parse_set(episode.stack)
        stack = chosen.name if chosen and chosen.kind == "stack" else episode.stack
        if mode == "casual" and stack.casefold() in locked:
            return [f"A casual game will spend the locked stack {stack}."]
        shortage = question_stock.shortage(episode, self._bank) if mode == episode.mode else []
        if mode != "show":
            return shortage
        doubts = self.check.doubts()
        if self.order_panel.progress.status(episode) == "done":
            doubts.insert(0, f"{episode.title} has already been taped.")
        if not episode.stack:
            doubts.append("It has no stack, so every question will be blank.")
        return doubts + shortage

    def _solitaire(self) -> None:
        try:
            command = self.segment.command()
        except Refusal as refusal:
            self._show_error(str(refusal))
        else:
            self._stand_in_seats = []
            self._starter.start(command)

    def _started(self) -> None:
        view, seats = self._link.view, tuple(self._stand_in_seats)
        if view and view["game"]:
            self.order_panel.order.stand_ins = StandIns(view["game"], seats) if seats else None
            self.order_panel.changed()
            self._cast.follow(view, self.order_panel.order.stand_ins)
        self._go_to(self._setup)
        self.started.emit()

    def _next_episode(self) -> None:
        """Choose the next unplayed episode, which after a rehearsal is the same one."""
        order, progress, view = self.order_panel.order, self.order_panel.progress, self._link.view
        played = progress.place_of(self._game, order.episodes)
        if played is None and view and _should_be_played_again(view):
            self.order_panel.add(Episode.of(view))  # it was started from somewhere else
            return
        following = progress.next_after(order.episodes, order.chosen if played is None else played)
        self.order_panel.choose(order.chosen if following is None else following)
        self._go_to(self._setup)
        if following is None:
            self._say("Every episode has been played. Start again, or add one with Ctrl+N.", "good")


def _shared_names(episode: Episode) -> list[str]:
    seats = [str(seat) for seat in seats_sharing_a_name(episode.names)]
    warning = f"Seats {listed(seats, 'and')} have the same name: add an initial to tell them apart."
    return [warning] if seats else []


def _should_be_played_again(view: BoothView) -> bool:
    return view["edition"] is not None and (view["mode"] == "rehearsal" or view["abandoned"])
