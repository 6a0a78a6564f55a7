"""Where an engine answers."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EngineAddress:
    netloc: str  # host and port, as in a URL

    def http(self, route: str = "") -> str:
        return f"http://{self.netloc}{route}"

    def ws(self, route: str) -> str:
        return f"ws://{self.netloc}{route}"
