"""The notebook widget. The page asks it for the site's files and for the map, so it needs no port and no network."""

import gzip
import json
from collections.abc import Mapping
from typing import Any

import anywidget
import traitlets

from ._arguments import Name, finite, name
from ._native import NativeMap, site_file
from ._tracks import Tracks, recording

ATTRIBUTES = ("view", "route", "layers", "colouring", "theme", "controls", "car", "time", "annotations", "step")
DRAPED_LAYERS = "lanes junctions markings signals objects grid draped"


def _site_file(start: str) -> bytes:
    content = site_file(start)
    if content is None:
        raise FileNotFoundError(f"this build of roadlens has no {start}; after an upgrade, reload the page")
    return content


def _text(value: object) -> str:
    return json.dumps(value) if isinstance(value, Mapping) else str(value)


class MapWidget(anywidget.AnyWidget):
    """Shows a map. `selection` is the name of the selected item or None, and can be set and observed."""

    _esm = _site_file("widget.js").decode()
    _attributes: "traitlets.Dict[str, str]" = traitlets.Dict().tag(sync=True)
    selection = traitlets.Unicode(None, allow_none=True).tag(sync=True)
    height = traitlets.Int(min=1).tag(sync=True)

    def __init__(
        self,
        native: NativeMap,
        tracks: Tracks | None,
        selection: Name | None,
        height: int,
        attributes: Mapping[str, object],
    ) -> None:
        for attribute in attributes.keys() - ATTRIBUTES:
            raise TypeError(f"show() takes no {attribute!r}; the attributes are {', '.join(ATTRIBUTES)}")
        if finite("height", height) < 1:
            raise ValueError(f"height must be a number of pixels, not {height}")
        self._native = native
        self._recordings = [] if tracks is None else [recording(tracks)]
        defaults = {"layers": DRAPED_LAYERS} if native.origin()["is_draped"] else {}
        super().__init__(
            _attributes=defaults | {key: _text(value) for key, value in attributes.items() if value is not None},
            selection=self._checked(selection),
            height=int(height),
        )
        self.on_msg(self._answer)

    def __repr__(self) -> str:
        return f"<roadlens widget of {self._native.origin()['path']!r}>"

    def _checked(self, selection: Name | None) -> str | None:
        if selection is None:
            return None
        item = name("selection", selection)
        self._native.require_item(item)
        return item

    @traitlets.validate("selection")
    def _validate_selection(self, proposal: Mapping[str, Any]) -> str | None:
        return self._checked(proposal["value"])

    def _files(self, request: Mapping[str, str]) -> list[tuple[str, bytes]]:
        if request["want"] == "site":
            return [(request["name"], _site_file(request["name"]))]
        return self._native.files() if request["want"] == "map" else self._recordings

    def _answer(self, _widget: object, request: Mapping[str, str], _buffers: object) -> None:
        try:
            files = self._files(request)
        except (OSError, ValueError) as error:
            self.send({"id": request["id"], "error": str(error)})
            return
        packed = [gzip.compress(content, compresslevel=3) for _, content in files]
        self.send({"id": request["id"], "names": [file_name for file_name, _ in files]}, packed)
