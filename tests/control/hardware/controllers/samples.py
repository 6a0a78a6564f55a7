"""Simulated controllers. None was recorded: each is written from the HID standard, or hid-sony."""


def _descriptor(*lines):
    return bytes.fromhex(" ".join(lines))


def _buttons(count):
    return f"05 09 19 01 29 {count:02x} 15 00 25 01 75 01 95 {count:02x} 81 02"


_STICK = "05 01 09 30 09 31 15 00 26 ff 00 75 08 95 02 81 02"
_HAT = "05 01 09 39 15 00 25 07 75 04 95 01 81 42"

ARCADE = _descriptor(
    "05 01 09 04 a1 01",
    _STICK,
    _HAT,
    _buttons(12),
    "06 00 ff 75 01 95 08 09 01 81 02",  # the maker's own bits
    "75 08 95 07 09 02 91 02 c0",  # an output, which takes no room in the input
)
TWO_PLAYERS = _descriptor(
    *(
        f"05 01 09 05 a1 01 85 {player:02x} {_buttons(6)} 75 02 95 01 81 01 {_STICK} c0"
        for player in (1, 2)
    )
)


def arcade(*down, stick=(128, 128), hat=15, makers=0):
    buttons = sum(1 << button - 1 for button in down)
    return bytes(stick) + (hat | buttons << 4).to_bytes(2, "little") + bytes([makers])


RED = {1: "7f7f0100f0", 2: "7f7f2000f0", 3: "7f7f0004f0", 4: "7f7f0080f0"}
AT_REST = bytes.fromhex("7f7f0000f0")


def red(*handsets):
    state = int.from_bytes(AT_REST)
    for handset in handsets:
        state |= int(RED[handset], 16)
    return state.to_bytes(5)
