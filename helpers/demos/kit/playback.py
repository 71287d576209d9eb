"""The kernel's half of Play. The browser keeps the time, and asks for frames as it needs them."""

from collections.abc import Callable

import numpy as np

from helpers.demos.kit.controls import Player
from helpers.demos.kit.film import FRAMES_A_SECOND, Film, Shot, timeline
from helpers.demos.kit.marks import Json


class Playback:
    """Works the players' buttons. Each film has a number, so that a late message is ignored."""

    def __init__(
        self,
        players: list[Player],
        shoot: Callable[[Player, int], Shot],
        frame: Callable[[Shot, int], str],
        send: Callable[[Json], None],
        refresh: Callable[[], None],
    ) -> None:
        self._shoot, self._frame, self._send, self._refresh = shoot, frame, send, refresh
        self.player: Player | None = None
        self._number, self._just_stopped = 0, False
        for player in players:
            player.play.on_click(lambda _, p=player: self._press(p, 0))
            player.back.on_click(lambda _, p=player: self._press(p, -1))
            player.on.on_click(lambda _, p=player: self._press(p, +1))

    def _press(self, player: Player, by: int) -> None:
        if self.player:
            # Only the browser knows which step is showing.
            self._send({"type": "pause", "film": self._number, "by": by})
        elif by:
            player.value += by
        else:
            self._play(player)

    def _play(self, player: Player) -> None:
        self.player, player.play.description = player, "Pause"
        self._number += 1
        self._load(player)
        first = np.searchsorted(self._film.steps, player.value if player.value < player.max else 0)
        details = {"count": len(self._film.steps), "rate": FRAMES_A_SECOND, "first": int(first)}
        self._send({"type": "play", "film": self._number, "slider": player.model_id, **details})

    def _load(self, player: Player) -> None:
        steps = timeline(player.max, player.interval)
        self._film = Film(steps, lambda step: self._shoot(player, step))

    def remake(self) -> None:
        """Carry on from the same moment, now that another control has moved."""
        if self.player:
            self._load(self.player)
            self._send({"type": "remake", "film": self._number})

    def stop(self) -> None:
        if player := self.player:
            self.player, player.play.description = None, "Play"
            self._send({"type": "stop", "film": self._number})
            # The browser has been moving the slider by itself.
            player.send_state("value")
            self._just_stopped = True

    def settle(self) -> None:
        """Have the kernel's frame replace the film's last, even if it is the one from before."""
        if self._just_stopped:
            self._just_stopped = False
            self._send({"type": "settled"})

    def hear(self, event: Json) -> None:
        if not (player := self.player) or event["film"] != self._number:
            return
        if event["type"] == "more":
            frames = self._film.spell(event["first"], self._frame)
            self._send({**event, "type": "frames", "frames": frames})
        else:
            if event["step"] is not None:
                player.value = event["step"]
            self.stop()
            self._refresh()
