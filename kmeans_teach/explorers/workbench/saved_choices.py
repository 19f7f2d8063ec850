"""The file that keeps a student's choices when the kernel ends."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kmeans_teach.core.checks import as_count
from kmeans_teach.files import write_whole
from kmeans_teach.tables.prepare import check_settings

VERSION = 1
Choices = dict[str, Any]


def check_choices(choices: Choices) -> None:
    """Refuse a choice that no control could show."""
    as_count(choices.get("k", 1), "K")
    check_settings(choices.get("scale", "standardise"), choices.get("blanks"))


@dataclass(frozen=True)
class SavedChoices:
    """The part of the file at `path` that belongs to one way of calling the workbench."""

    path: Path
    call: str
    contents: str  # a DataFrame's fingerprint, since it has no name to be known by

    def load(self) -> dict[str, Choices]:
        """Each table's choices, with the latest table last."""
        return self._take(self._read()[1])

    def save(self, name: str, choices: Choices) -> None:
        """Keep the choices for the table `name`, which becomes the latest."""
        before, calls = self._read()
        tables = self._take(calls)
        tables.pop(name, None)
        calls[self.call + self.contents] = tables | {name: choices}
        self.path.parent.mkdir(parents=True, exist_ok=True)
        text = json.dumps({"version": VERSION, "calls": calls}, indent=1)
        write_whole(self.path, text.encode(), replacing=before)

    def _take(self, calls: dict[str, dict[str, Choices]]) -> dict[str, Choices]:
        # Version 0 had no fingerprints, so its entry goes to the first DataFrame that fits it.
        return calls.pop(self.call + self.contents, None) or calls.pop(self.call, {})

    def _read(self) -> tuple[bytes | None, dict[str, dict[str, Choices]]]:
        if not self.path.exists():
            return None, {}
        try:
            saved = json.loads(content := self.path.read_bytes())
            if "version" not in saved:
                saved = {"version": 0, "calls": saved}
            if saved["version"] <= VERSION:
                for tables in saved["calls"].values():
                    for choices in tables.values():
                        check_choices(choices)
                return content, saved["calls"]
            problem = "is from a newer kmeans-teach. Upgrade, or"
        except (AttributeError, KeyError, TypeError, ValueError):
            problem = "is damaged. Mend it, or"
        raise ValueError(f"{self.path} {problem} rename it to start with no choices.")
