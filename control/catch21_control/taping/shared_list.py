"""An immutable sequence that shares its start with those that it grew from."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Self, TypeVar, overload

T = TypeVar("T")


class SharedList(Sequence[T]):
    """Reads like a tuple, but adding an item, or keeping the first few, copies nothing.

    Each is its last item and a link to the rest. A second, longer link (Myers's skew-binary jump)
    reaches any index in logarithmic time.
    """

    __slots__ = ("_jump", "_last", "_length", "_rest")
    _last: T

    def __init__(self) -> None:
        self._length = 0
        self._rest: SharedList[T] = self
        self._jump: SharedList[T] = self

    @staticmethod
    def of(items: Iterable[T]) -> "SharedList[T]":
        if isinstance(items, SharedList):
            return items
        shared = SharedList[T]()
        for item in items:
            shared = shared.plus(item)
        return shared

    def plus(self, item: T) -> "SharedList[T]":
        longer: SharedList[T] = SharedList()
        longer._length, longer._rest, longer._last = self._length + 1, self, item
        jump = self._jump
        equal_jumps = self._length - jump._length == jump._length - jump._jump._length
        longer._jump = jump._jump if equal_jumps else self
        return longer

    def shared_with(self, other: "SharedList[T]") -> int:
        """The length of the start that both grew from."""
        one, other = self._first(len(other)), other._first(len(self))
        while one._length and one is not other:
            one, other = one._rest, other._rest
        return one._length

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...

    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if not isinstance(index, slice):
            return self._first(range(self._length)[index] + 1)._last
        start, stop, step = index.indices(self._length)
        if step != 1:
            return tuple(self)[index]
        if not start:
            return self._first(stop)
        return tuple(islice(reversed(self._first(stop)), max(0, stop - start)))[::-1]

    def __iter__(self) -> Iterator[T]:
        return reversed(list(reversed(self)))

    def __reversed__(self) -> Iterator[T]:
        while self._length:
            yield self._last
            self = self._rest

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, SharedList | tuple):
            return NotImplemented
        return self is other or (len(self) == len(other) and tuple(self) == tuple(other))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*self, *other)

    def __radd__(self, other: Iterable[T]) -> tuple[T, ...]:
        return (*other, *self)

    def __repr__(self) -> str:
        return repr(tuple(self))

    # Following the links one by one, as these would by default, overflows the stack.
    def __reduce__(self) -> tuple[Any, ...]:
        return SharedList.of, (tuple(self),)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _first(self, length: int) -> "SharedList[T]":
        while self._length > length:
            self = self._jump if self._jump._length >= length else self._rest
        return self
