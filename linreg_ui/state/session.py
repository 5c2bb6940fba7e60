"""The one owner of a visitor's state. The address and the tab's storage hold copies of it."""

from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from linreg_io.datasets import Dataset
from linreg_ui.state.drawing import Drawing
from linreg_ui.state.imports import Import
from linreg_ui.state.labels import OWN_DATA
from linreg_ui.state.links import Query, is_bare, not_used, read_query, write_query
from linreg_ui.state.pages import PAGES
from linreg_ui.state.settings import (
    DATA,
    DEFAULTS,
    DESCENT,
    FEATURES,
    LINE,
    MAX_RUNS,
    RULES,
    SURFACE,
    TUNING,
    Chosen,
    Settings,
)

# What the bare address opens on. Any other that names no dataset means the six points.
OPENING = "diamonds"
_COLUMNS = (*LINE, *FEATURES, *SURFACE)


@dataclass(eq=False)
class Scope:
    """What was chosen on some pages, for the dataset named by `data`.

    The `typed` settings came from a field. `columns` are the last ones chosen for each dataset.
    """

    values: dict[str, Any] = field(default_factory=dict)
    typed: set[str] = field(default_factory=set)
    data: tuple[str, str] | None = None
    columns: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass(eq=False)
class Session:
    """
    shared   the choice of data and the notation, which all pages share
    default  the dataset until one is chosen. "Many features" has its own.
    sandbox  a lesson opened on its page, or a link's race. It stands in for all but the notation.
    views    what is unfolded or typed in the widgets that hold no setting
    orders   what the link told the player, until the player has something else to show
    dataset  the last one on screen, which stays while the chosen one cannot be had
    """

    id: str = field(default_factory=lambda: uuid4().hex)
    page: str = ""
    shared: dict[str, Any] = field(default_factory=dict)
    default: str = DEFAULTS["dataset"]
    scopes: dict[str, Scope] = field(default_factory=dict)
    sandbox: Scope | None = None
    views: dict[str, Any] = field(default_factory=dict)
    imports: dict[str, Import] = field(default_factory=dict)
    drawing: Drawing = field(default_factory=Drawing)
    link_data: str = ""

    notices: list[str] = field(default_factory=list)
    orders: dict[str, Any] = field(default_factory=dict)
    dataset: Dataset | None = None
    # The page that the app is moving to, and whether the link is still as it came.
    heading_for: str = ""
    untouched: bool = True

    def own_scope(self, page: str) -> Scope:
        return self.scopes.setdefault(PAGES[page].scope, Scope())

    @property
    def scope(self) -> Scope:
        return self.sandbox or self.own_scope(self.page)

    @property
    def chosen(self) -> Chosen:
        if self.sandbox:
            return self.sandbox.values | {n: v for n, v in self.shared.items() if n not in DATA}
        opening = self.default == OPENING and self._takes_default
        return ({"dataset": OPENING} if opening else {}) | self.shared | self.scope.values

    @property
    def _takes_default(self) -> bool:
        return not self.sandbox and self.page not in ("many_features", "lessons")

    @property
    def address(self) -> Query:
        chosen = self.chosen
        query = write_query({n: chosen.get(n) for n in PAGES[self.page].shows}, self.link_data)
        if self.page != "fit":
            return query
        # The bare address stands for the opening, and for nothing else.
        if query == {"dataset": [OPENING]} and "dataset" not in self.shared:
            return {}
        return query or {"dataset": [self.default]}

    @property
    def has_own_data(self) -> bool:
        files = any(entry.files for entry in self.imports.values())
        return files or bool(self.drawing.history or self.link_data)

    def put(self, name: str, value: Any) -> None:
        """None goes back to the default."""
        is_shared = name == "notation" or (name in DATA and not self.sandbox)
        values = self.shared if is_shared else self.scope.values
        if values.get(name) != value:
            self.scope.typed.discard(name)
        values[name] = value
        if value is None:
            del values[name]

    def choose(self, changes: Chosen, typed: bool = False) -> None:
        """The visitor changes settings. A bad value leaves a notice."""
        self.notices, self.untouched = [], False
        for name, raw in changes.items():
            try:
                self.put(name, None if raw is None else RULES[name].read(raw))
            except ValueError as error:
                self.notices.append(not_used(Settings.of(self.chosen).label(name), raw, error))
            else:
                if typed and raw is not None:
                    self.scope.typed.add(name)

    def go(self, page: str) -> None:
        """Move to a page as it was left. The navigation leads out of a sandbox."""
        if page != self.heading_for:
            self.sandbox, self.notices = None, []
        self.page, self.heading_for, self.orders, self.untouched = page, "", {}, False

    def follow(self, page: str, query: Query, is_link: bool = True) -> None:
        """Show what an address says: a link, or else a place in the tab's history."""
        link, self.page = read_query(query), page
        self.orders, self.notices = link.orders, link.notices
        self.link_data = link.data or self.link_data
        # Pins are work that was put aside, so neither a link nor going back takes them away.
        own, pins = self.own_scope(page).values.get("run", ()), link.chosen.get("run", ())
        if is_link and pins and not set(own) <= set(pins):
            link.chosen["sandbox"] = True
        if page != "lessons" and link.chosen.get("sandbox"):
            self.sandbox = self.sandbox or Scope()
        else:
            self.sandbox = None
            if own and not (is_link and pins):
                link.chosen["run"] = tuple(dict.fromkeys([*own, *pins]))[:MAX_RUNS]
        if self._takes_default:
            named = link.chosen.get("dataset")
            if not named:
                self.default = OPENING if page == "fit" and is_bare(query) else DEFAULTS["dataset"]
            elif not is_link and named == self.default != self.shared.get("dataset"):
                del link.chosen["dataset"]  # The address had to name it, but nobody chose it.
        for name in {*PAGES[page].shows, *link.chosen} - set(DATA if page == "lessons" else ()):
            self.put(name, link.chosen.get(name))
        self.scope.data = None
        if "v" in query and link.chosen.get("dataset") == "upload" and is_link:
            self._await_upload()

    def _await_upload(self) -> None:
        # The sender's settings must outlast an upload of the wrong file.
        self.scope.typed = set(self.scope.values)
        self.notices.append(
            "The data is missing: this link was made with the sender's own data, which is not "
            "in it. Ask them for their table and upload it here. Their settings are ready."
        )

    def start_course(self) -> None:
        self.own_scope("lessons").values.clear()
        self.notices, self.heading_for = [], "lessons"

    def open_sandbox(self, page: str, chosen: Chosen) -> None:
        self.sandbox, self.heading_for = Scope({**chosen, "sandbox": True}), page

    def leave_sandbox(self, keep: bool = False) -> None:
        """Back to the visitor's own work, or with `keep`, make the sandbox their own."""
        tried, self.sandbox, self.untouched = self.chosen, None, False
        if keep:
            query = write_query({**tried, "sandbox": None}) or {"dataset": [DEFAULTS["dataset"]]}
            self.follow(self.page, query, is_link=False)

    def retune(self) -> None:
        """Let the data decide again on all that the visitor did not type."""
        for name in TUNING.keys() - self.scope.typed:
            self.put(name, None)

    def meet(self, dataset: Dataset) -> None:
        """Forget the descent that was chosen for other data, except what was typed.

        Columns come back with their dataset, and outlast a corrected file that still has them.
        """
        scope, before = self.scope, self.scope.data
        self.dataset, scope.data = dataset, (dataset.key, dataset.version)
        if before == scope.data:
            return
        chosen = {name: scope.values[name] for name in _COLUMNS if name in scope.values}
        scope.columns.setdefault(before[0] if before else dataset.key, {}).update(chosen)
        if before is None:
            return
        for name in (*_COLUMNS, "predict", *DESCENT.keys() - scope.typed):
            self.put(name, None)
        for name, value in scope.columns.get(dataset.key, {}).items():
            if set(value if RULES[name].is_list else [value]) <= set(dataset.frame.columns):
                self.put(name, value)

    def turn_away(self, reason: str) -> None:
        """A file did not get in. The earlier ones stay."""
        self.notices = [reason]
        for entry in self.imports.values():
            entry.cleared += 1

    def forget_data(self) -> None:
        """Remove all of the visitor's own data, and the names of its columns."""
        for entry in self.imports.values():
            entry.files, entry.cleared = [], entry.cleared + 1
        for scope in self.scopes.values():
            scope.columns = {k: v for k, v in scope.columns.items() if k not in OWN_DATA}
            if scope.data and scope.data[0] in OWN_DATA:
                scope.values = {n: v for n, v in scope.values.items() if n not in _COLUMNS}
        if self.shared.get("dataset") in OWN_DATA:
            del self.shared["dataset"]
        self.drawing, self.link_data, self.views = Drawing(), "", {}
        self.dataset = self.sandbox = None
        self.choose({})
