"""What the player wants of the next game. None of it need survive a crash."""

from p2p_durak.table.wire.roster import Charter


class Wishes:
    def __init__(self, charter: Charter, waits_for_seat: bool) -> None:
        self.waits_for_seat = waits_for_seat  # stays at a full table until a seat is free
        self.reseat: tuple[int, int] | None = None  # a request's number, and the seat wanted
        self.get_ready(charter)  # sitting down is being ready for one's first game

    @property
    def ready(self) -> bytes | None:
        """The id of the charter under which the player would start."""
        return self._agreed if self._is_ready else None

    def get_ready(self, charter: Charter) -> None:
        self._agreed, self._is_ready = charter.id, True

    def choose_to_stay(self, charter: Charter, in_play: bool) -> None:
        """To sit or to watch. One who is still in a game says afterwards whether they are ready."""
        self._agreed, self._is_ready, self.waits_for_seat = charter.id, not in_play, True

    def ask_to_move(self, number: int, seat: int) -> None:
        self.reseat = (number, seat)

    def begin_game(self, charter: Charter, playing: bool, left_behind: bool) -> None:
        """Whoever finds a game under way is ready for the next, unless they held this one up."""
        self.reseat = None
        if playing:
            self.choose_to_stay(charter, in_play=True)
        elif not left_behind:
            self._is_ready = True
