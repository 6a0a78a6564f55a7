"""Who is on duty. The log carries these names on every later entry."""

from collections.abc import Mapping
from functools import partial

from catch21_control.rules.commands import Command
from catch21_ui.connection.engine_link import EngineLink
from catch21_ui.day.fields import TextField, captioned, field_row
from catch21_ui.widgets.style import Panel

ROLES = ("operator", "judge", "dealer")


class CrewPanel(Panel):
    def __init__(self, link: EngineLink) -> None:
        super().__init__("Crew")
        self._link = link
        self.names = {role: TextField(role.capitalize(), "Name") for role in ROLES}
        for role, field in self.names.items():
            field.editingFinished.connect(partial(self._record, role))
            field.returnPressed.connect(field.focusNextChild)
        self.body.addLayout(field_row(*map(captioned, self.names.values())))

    def show_crew(self, crew: Mapping[str, str]) -> None:
        for role, field in self.names.items():
            if not field.isModified() and not self._link.busy:
                field.put(crew.get(role, ""))

    def record_all(self) -> None:
        """A name that is still being typed counts too."""
        for role in ROLES:
            self._record(role)

    def _record(self, role: str) -> None:
        field, view = self.names[role], self._link.view
        typed = field.isModified()
        field.setModified(False)
        if typed and field.value and view and field.value != view["crew"].get(role):
            self._link.send(str(Command("crew", (role, field.value))))
