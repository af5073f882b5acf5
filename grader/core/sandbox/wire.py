"""Values as they cross the sandbox. From a worker comes plain data, never a pickle."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_ENTRIES = 2**24  # of an array, counting an empty side as 1
MOST_CLASSES = 40

# The special methods that a proxy has, if its object does.
ARITHMETIC = "add sub mul matmul truediv floordiv mod pow and or xor"
OTHERS = "call len iter next reversed contains getitem setitem delitem bool neg pos abs invert"
RARER = "round int float complex index enter exit"
REFLECTED = ARITHMETIC.replace(" ", " r")
SPECIALS = {f"__{name}__" for name in f"{ARITHMETIC} r{REFLECTED} {OTHERS} {RARER}".split()}

Name = Annotated[str, Meta(max_length=200)]
Classes = Annotated[tuple[tuple[Name, Name], ...], Meta(min_length=1, max_length=MOST_CLASSES)]


class RawArray(Struct, tag=True, array_like=True):
    dtype: Literal["|b1", "<i8", "<f8", "<c16"]
    shape: Annotated[list[Annotated[int, Meta(ge=0)]], Meta(max_length=8)]
    data: bytes


class HugeInteger(Struct, tag=True, array_like=True):
    """One of more than 64 bits."""

    data: Annotated[bytes, Meta(max_length=2**20)]


class Items(Struct, tag=True, array_like=True):
    is_tuple: bool
    items: list["Wire"]


class Table(Struct, tag=True, array_like=True):
    entries: dict[str, "Wire"]


class Function(Struct, tag=True, array_like=True):
    """A function that stays on its own side, and is called by its number."""

    handle: Annotated[int, Meta(ge=0)]


class File(Struct, tag=True, array_like=True, frozen=True):
    """An argument that the student's function receives as the path of a file."""

    name: str
    content: bytes


class Opaque(Struct, tag=True, array_like=True, frozen=True):
    """Anything else. Only the name of its type crosses, so it equals no answer."""

    kind: Annotated[str, Meta(max_length=80)]
    holds_itself: bool = False


class Built(Struct, tag=True, array_like=True):
    """A plain value of one of the known kinds, such as a set or a table, as its parts."""

    kind: str
    parts: list["Wire"]


class Handle(Struct, tag=True, array_like=True, frozen=True):
    """A student's object, which stays in the worker. All of this is only the worker's word."""

    number: Annotated[int, Meta(ge=0)]
    classes: Classes  # its class and that one's bases or, for a class, itself and its bases
    is_class: bool
    specials: Annotated[frozenset[str], Meta(max_length=100)]  # such as `__len__`

    @property
    def kind(self) -> str:
        return printable(self.classes[0][1])

    def __repr__(self) -> str:
        return f"<{'class ' * self.is_class}{self.kind}>"


class Pickled(Struct, tag=True, array_like=True):
    """An object of a check's. Only a worker ever reads one."""

    data: bytes
    number: int = 0  # the same object, sent again, is the copy that the worker already has


class StandsForHandle:
    """What a check holds in place of a student's object."""

    __handle__: Handle


Scalar = bool | int | float | str | HugeInteger | None
Wire = Scalar | RawArray | Items | Table | Function | File | Opaque | Built | Handle | Pickled


def is_proxy(value: object) -> bool:
    """Ask this first: to `isinstance` and to `type(x) ==`, a proxy passes for its object."""
    return issubclass(type(value), StandsForHandle)


def classes_of(kind: type) -> Classes:
    bases = kind.__mro__[:MOST_CLASSES]
    return tuple((printable(c.__module__)[:200], printable(c.__name__)[:200]) for c in bases)


def printable(text: object) -> str:
    """A plain `str` that can be encoded, whatever surrogates it held."""
    return str(text).encode(errors="replace").decode()
