"""A visitor without a browser: it speaks Streamlit's websocket protocol itself."""

import asyncio
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import requests
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.NumberInput_pb2 import NumberInput
from streamlit.proto.TextInput_pb2 import TextInput
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

PATIENCE = 120
# A browser forgets a message that this many runs have not used.
_CACHE_RUNS = 2


class Fault(Exception):
    """The app showed an error, or did not show what was asked for."""


class Visitor:
    def __init__(self, url: str, socket: ClientConnection) -> None:
        self.fields: dict[str, NumberInput | TextInput] = {}
        # Seconds from the last request to the player's scene.
        self.answered = 0.0
        self._url, self._socket = url, socket
        self._state = ClientState()
        self._widgets: dict[str, WidgetState] = {}
        self._cache: dict[str, tuple[int, ForwardMsg]] = {}
        self._runs = 0
        self._session = self._uploader = ""
        self._scene = b""

    async def open(self, link: str) -> float:
        self._state.page_name, _, self._state.query_string = link.partition("?")
        seconds = await self._run()
        if not (self._scene or "dataset=upload" in link):
            raise Fault(f"{link} shows no player.")
        return seconds

    def number(self, label: str) -> float:
        """What a field showed when the page opened."""
        field = self.fields[label]
        return float(field.value if field.set_value else field.default)

    async def type(self, label: str, value: float) -> float:
        field = self.fields[label]
        if isinstance(field, TextInput):
            return await self._change(WidgetState(id=field.id, string_value=f"{value:.12g}"))
        return await self._change(WidgetState(id=field.id, double_value=value))

    async def upload(self, name: str, content: bytes) -> float:
        start, request = time.perf_counter(), BackMsg()
        request.file_urls_request.request_id = name
        request.file_urls_request.session_id = self._session
        request.file_urls_request.file_names.append(name)
        await self._socket.send(request.SerializeToString())
        while not (reply := await self._receive()).HasField("file_urls_response"):
            pass
        urls = reply.file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        state = WidgetState(id=self._uploader)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=len(content), file_id=urls.file_id, file_urls=urls
        )
        await self._change(state)
        return time.perf_counter() - start

    def _put(self, path: str, name: str, content: bytes) -> None:
        with requests.Session() as http:
            http.trust_env = False
            http.get(f"{self._url}/_stcore/health", timeout=PATIENCE)
            http.headers["X-Xsrftoken"] = http.cookies["_streamlit_xsrf"] or ""
            files = {"file": (name, content)}
            http.put(self._url + path, files=files, timeout=PATIENCE).raise_for_status()

    async def _change(self, state: WidgetState) -> float:
        self._widgets[state.id], before = state, self._scene
        seconds = await self._run()
        if self._scene in (before, b""):
            raise Fault(f"No new scene came for {state.id} at ?{self._state.query_string}.")
        return seconds

    async def _run(self) -> float:
        """Seconds until the page is complete. The player's scene arrives before that."""
        request = BackMsg(rerun_script=self._state)
        request.rerun_script.widget_states.widgets.extend(self._widgets.values())
        request.rerun_script.cached_message_hashes.extend(self._cache)
        start, elements, self.answered = time.perf_counter(), [], 0.0
        async with asyncio.timeout(PATIENCE):
            await self._socket.send(request.SerializeToString())
            while not _is_last(message := await self._receive()):
                if message.delta.HasField("new_element"):
                    elements.append(message.delta.new_element)
                    if elements[-1].bidi_component.bytes and not self.answered:
                        self.answered = time.perf_counter() - start
        seconds = time.perf_counter() - start
        self._runs += 1
        self._cache = {k: v for k, v in self._cache.items() if self._runs - v[0] <= _CACHE_RUNS}
        self._read(elements)
        return seconds

    async def _receive(self) -> ForwardMsg:
        message: ForwardMsg = ForwardMsg.FromString(await self._socket.recv(decode=False))
        if message.ref_hash:
            message = self._cache[message.ref_hash][1]
        if message.metadata.cacheable:
            self._cache[message.hash] = self._runs, message
        match message.WhichOneof("type"):
            case "new_session":
                self._session = message.new_session.initialize.session_id
            case "navigation":
                self._state.page_script_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self._state.query_string = message.page_info_changed.query_string
        return message

    def _read(self, elements: list[Element]) -> None:
        self.fields, self._scene = {}, b""
        for element in elements:
            match element.WhichOneof("type"):
                case "number_input" | "text_input" as kind:
                    field = getattr(element, kind)
                    self.fields[field.label] = field
                case "file_uploader":
                    self._uploader = element.file_uploader.id
                case "bidi_component":
                    self._scene = self._scene or element.bidi_component.bytes
                case "exception":
                    raise Fault(element.exception.message)
                case "alert" if element.alert.format == Alert.ERROR or "MB" in element.alert.body:
                    raise Fault(element.alert.body)


def fetch(addresses: Sequence[str]) -> None:
    """Ask for these files of one server as a browser does, and throw them away."""
    with closing(HTTPConnection(urlsplit(addresses[0]).netloc, timeout=PATIENCE)) as http:
        for address in addresses:
            http.request("GET", urlsplit(address).path, headers={"Accept-Encoding": "gzip"})
            response = http.getresponse()
            response.read()
            if response.status != 200:
                raise Fault(f"{address} gave {response.status}.")


def _is_last(message: ForwardMsg) -> bool:
    overtaken = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
    return message.HasField("script_finished") and not overtaken


@asynccontextmanager
async def arrive(url: str) -> AsyncIterator[Visitor]:
    async with connect(
        f"{url.replace('http', 'ws', 1)}/_stcore/stream",
        subprotocols=[Subprotocol("streamlit")],
        proxy=None,
        max_size=None,
        ping_interval=None,
        open_timeout=PATIENCE,
    ) as socket:
        yield Visitor(url, socket)
