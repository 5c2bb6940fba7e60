"""Send each message at once."""

import socket

import psutil


def send_at_once() -> None:
    """Streamlit opens its socket in a way that leaves Nagle's algorithm on.

    A small message then waits until the one before is acknowledged: 40 ms, or a round trip.
    Connections inherit the option from the socket that listens.
    """
    for open_ in psutil.Process().net_connections("tcp"):
        if open_.status == psutil.CONN_LISTEN and open_.fd >= 0:
            with socket.fromfd(open_.fd, open_.family, open_.type) as listener:
                listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
