"""The foot of the panel: the card pad, the prompt, and the tools that open in their place."""

from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QStackedWidget, QWidget

from catch21_control.protocol.booth import BoothView
from catch21_control.rules.cards import RANKS, SUITS, pretty
from catch21_control.rules.choices import lettered
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.console.bindings import BINDINGS, CANCEL_KEY, CONFIRM_KEY, SECTIONS, printed
from catch21_ui.console.key_dispatcher import SWITCHES, KeyDispatcher, is_on
from catch21_ui.console.keycap import Keycap, KeyLegend
from catch21_ui.console.painting import FixedLayoutWidget, PaintedWidget, PanelCanvas, mix, split
from catch21_ui.console.question_band import shows_next_question
from catch21_ui.console.tool_form import ToolForm
from catch21_ui.console.tools import TOOLS
from catch21_ui.widgets.style import AMBER, BLUE, DIM, EDGE, FAINT, GREEN, RED, TEXT, VIOLET, WELL

WIDTH, HEIGHT = 950, 148
_MENUS = {
    "corrections": SECTIONS["Corrections"][1:],
    "director": SECTIONS["The director"][5:],
    "rolls": SECTIONS["The programme"][2:],
}
_TOOL_ROW = ("corrections", "director", "note", "command", "paper", "solitaire")


class SuitKey(Keycap):
    def paint_legend(self, ink: PanelCanvas, colour: str) -> None:
        letter, middle = self.legend.label, ink.height / 2 - 1
        red = mix(RED, colour, 0.25 if self.isEnabled() else 0.7)
        ink.suit(letter, ink.width * 0.36, middle, 23, QColor(red if letter in "HD" else colour))
        ink.text((ink.width * 0.58, middle - 12, 18, 24), letter, 17, colour, align="centre")


class RankKey(Keycap):
    def paint_legend(self, ink: PanelCanvas, colour: str) -> None:
        colour = FAINT if self.legend.quiet else colour
        ink.text((0, 0, ink.width, ink.height - 2), self.legend.label, 25, colour, align="centre")


@dataclass(frozen=True)
class PromptContent:
    text: str = ""
    colour: str = ""
    yes: tuple[str, str] | None = None  # a label, and its key or action
    no: tuple[str, str] | None = None


class PromptLine(PaintedWidget[PromptContent]):
    def paint(self, ink: PanelCanvas, shown: PromptContent) -> None:
        colour = shown.colour
        ink.plate(ink.all, mix(colour, WELL, 0.78) if colour else WELL, colour or EDGE)
        area = (12, 2, ink.width - 24, ink.height - 4)
        if colour:
            ink.text(area, shown.text, 19, TEXT, "bold")
        else:
            ink.text(area, shown.text, 15, DIM, "plain")


class CardPad(FixedLayoutWidget):
    def __init__(self, switcher: KeyDispatcher) -> None:
        super().__init__(WIDTH, HEIGHT)
        self._dispatcher = switcher
        self.ranks: dict[str, Keycap] = {
            rank: RankKey(partial(switcher.key, rank[-1]), KeyLegend(rank)) for rank in RANKS
        }
        self.suits: dict[str, Keycap] = {
            suit: SuitKey(partial(switcher.key, suit), KeyLegend(suit, enabled=False))
            for suit in SUITS
        }
        areas = split((0, 0, 686, 50), 13) + split((698, 0, 252, 50), 4)
        for cap, area in zip([*self.ranks.values(), *self.suits.values()], areas, strict=True):
            self.place(cap, area)
        self.prompt = PromptLine("Prompt", PromptContent())
        self.yes = Keycap(lambda: self._answer(self.prompt.shown.yes), KeyLegend("Confirm"), 18)
        self.no = Keycap(lambda: self._answer(self.prompt.shown.no), KeyLegend("Cancel"), 18)
        areas = split((0, 56, WIDTH, 44), 6)
        self.place(self.no, areas[5])
        self._answer_areas = areas[4:]
        self._show_prompt(PromptContent())
        self.tools = {
            name: Keycap(partial(switcher.act, name), KeyLegend(BINDINGS[name].label))
            for name in _TOOL_ROW
        }
        for cap, area in zip(self.tools.values(), split((0, 106, WIDTH, 42), 6), strict=True):
            self.place(cap, area)

    def follow(self, view: BoothView) -> None:
        typed, due = self._dispatcher.rank, view["card_due"]
        for rank, cap in self.ranks.items():
            cap.display(
                KeyLegend(rank, "", BLUE if rank == typed else "", quiet=not due and rank != typed)
            )
        for suit, cap in self.suits.items():
            free = bool(typed) and typed + suit not in view["seen"]
            cap.display(KeyLegend(suit, "", BLUE, free, spoken=SUITS[suit]))
        for name, cap in self.tools.items():
            cap.display(
                KeyLegend(BINDINGS[name].label, self._dispatcher.keymap.printed(name), quiet=True)
            )
        self._show_prompt(self._prompt(view))

    def _prompt(self, view: BoothView) -> PromptContent:
        if pending := self._dispatcher.pending:
            return PromptContent(
                pending.question, RED, ("Confirm", CONFIRM_KEY), ("Cancel", CANCEL_KEY)
            )
        if rank := self._dispatcher.rank:
            if not view["card_due"]:
                return PromptContent(
                    f"That key begins a card, the {rank}, but none is due. Esc drops it.", AMBER
                )
            return PromptContent(f"The {rank} of…  now its suit: C, D, H or S", BLUE)
        if view["pickup_entry"]:
            text = f"On air: a pick-up from entry {view['pickup_entry']}, not the live game."
            return PromptContent(text, VIOLET, ("Go", "pickup go"), ("End", "pickup end"))
        if view["answer_aired"]:
            text = "This question’s answer has been on air. It must not be opened to the others."
            return PromptContent(text, AMBER, ("Void it", "void"))
        if view["exposed"] and not view["offered"] and not view["card_held"]:
            choice = (
                "Burn it, or resume and let it stand"
                if view["hold"]
                else "Let it stand, burn it, or type the right one"
            )
            more = f" ({len(view['exposed']) - 1} more after it)" if view["exposed"][1:] else ""
            text = f"The {pretty(view['exposed'][0])} has been on air{more}. {choice}."
            return PromptContent(text, AMBER, ("Let it stand", "stand"), ("Burn it", "burn"))
        if view["card_due"]:
            return PromptContent(
                "A card is due. With no shoe, type its rank, then its suit: 7 H, or T D for 10♦."
            )
        return _for_the_judge(view)

    def _show_prompt(self, prompt: PromptContent) -> None:
        self.prompt.display(prompt)
        first = self._answer_areas[0 if prompt.no else 1]
        self.place(self.yes, first)
        self.place(self.prompt, (0, 56, first[0] - 4 if prompt.yes else WIDTH, 44))
        yes_colour = RED if prompt.colour == RED else prompt.colour and GREEN
        for cap, answer, colour in ((self.yes, prompt.yes, yes_colour), (self.no, prompt.no, "")):
            cap.setVisible(answer is not None)
            if answer:
                label, name = answer
                key = self._dispatcher.keymap.printed(name) if name in BINDINGS else printed(name)
                cap.display(KeyLegend(label, key, colour))

    def _answer(self, answer: tuple[str, str] | None) -> None:
        if answer:
            (self._dispatcher.act if answer[1] in BINDINGS else self._dispatcher.key)(answer[1])


def _for_the_judge(view: BoothView) -> PromptContent:
    upcoming, text = view["next_question"], "F1 lists every key."
    record = ("Answer given", "answer-given") if view["host_card"] else None
    if not upcoming:
        return PromptContent(text, yes=record)
    if not shows_next_question(view):
        answer = lettered(upcoming["answer"], upcoming["choices"])
        text = f"Next, {upcoming['title'].lower()}: {upcoming['text']}  ({answer})"
    return PromptContent(text, yes=("Pass over", "pass-over"), no=record)


class ToolMenu(FixedLayoutWidget):
    """Tools by name. Their keys work whether or not it is open."""

    def __init__(self, name: str, switcher: KeyDispatcher) -> None:
        super().__init__(WIDTH, HEIGHT)
        self.setAccessibleName(BINDINGS[name].label)
        self._dispatcher = switcher
        self.tools = {
            binding.action: Keycap(
                partial(switcher.act, binding.action), KeyLegend(binding.label), 19
            )
            for binding in _MENUS[name]
        }
        rows = max(2, len(self.tools) // 6 + 1)
        pitch = (HEIGHT + 4) / rows
        areas = [
            area for row in range(rows) for area in split((0, row * pitch, WIDTH, pitch - 4), 6)
        ]
        blanks = [
            Keycap(self.update, KeyLegend(enabled=False)) for _ in areas[len(self.tools) : -1]
        ]
        for cap, area in zip([*self.tools.values(), *blanks], areas, strict=False):
            self.place(cap, area)
        self.place(
            Keycap(partial(switcher.key, CANCEL_KEY), KeyLegend("Back", "Esc"), 19), areas[-1]
        )

    def follow(self, view: BoothView) -> None:
        for name, cap in self.tools.items():
            legend = KeyLegend(BINDINGS[name].label, self._dispatcher.keymap.printed(name))
            if name in SWITCHES and is_on(name, view):
                legend = replace(legend, label=f"{legend.label}: ON", colour=RED)
            cap.display(replace(legend, hint=TOOLS[name].purpose if name in TOOLS else ""))


class BottomPanel(QStackedWidget):
    def __init__(self, link: EngineLink, switcher: KeyDispatcher, panel: QWidget) -> None:
        """`panel` gets the keyboard back when a form closes."""
        super().__init__()
        self._link, self._dispatcher, self._panel = link, switcher, panel
        self.pad = CardPad(switcher)
        self.form = ToolForm(WIDTH, HEIGHT, link)
        self.menus = {name: ToolMenu(name, switcher) for name in _MENUS}
        for pane in (self.pad, self.form, *self.menus.values()):
            self.addWidget(pane)
        self.form.finished.connect(self.show_card_pad)
        self.form.played.connect(switcher.act)
        switcher.changed.connect(self._on_input_changed)

    def open(self, tool: str) -> None:
        if tool in TOOLS and self._link.view:
            self.setCurrentWidget(self.form)
            self.form.open(tool, self._link.view)
        elif tool in self.menus and self.currentWidget() is not self.menus[tool]:
            self._show_pane(self.menus[tool])
        else:
            self.show_card_pad()

    def show_card_pad(self) -> None:
        self._show_pane(self.pad)

    def follow(self, view: BoothView) -> None:
        pane = self.currentWidget()
        assert isinstance(pane, CardPad | ToolMenu | ToolForm)
        pane.follow(view)

    def _on_input_changed(self) -> None:
        if self._dispatcher.pending or self._dispatcher.rank or self.currentWidget() is self.pad:
            self.show_card_pad()

    def _show_pane(self, pane: QWidget) -> None:
        if self._panel.isVisible():
            self._panel.setFocus()
        self.setCurrentWidget(pane)
        if self._link.view:
            self.follow(self._link.view)
