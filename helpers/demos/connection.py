"""For a Jupyter server: a connection to the kernel that holds no frame back."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class Prompt(ZMQChannelsWebsocketConnection):
    """Turns off Nagle's algorithm, under which each frame of a drag waits 40 ms for an ACK."""

    def connect(self) -> Any:
        handler: Any = self.websocket_handler
        handler.set_nodelay(True)
        return super().connect()
