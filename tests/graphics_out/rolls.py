"""A programme's rolls as the picture sees them, for its tests, its benchmark and the gallery."""

from functools import cache

from tests.graphics_out import footage

DETAILS = (
    "'town1=Tulsa, Oklahoma' 'about1=A night nurse who has \"never once\" gone bust' "
    "town2=Leeds 'about2=Keeps bees, and names every one' "
    "'town3=San Juan' 'about3=Maths teacher and salsa champion' "
    "'prize=a week for two by the sea' 'sponsor=Example Travel' episode=12"
)
CREW = ";".join(
    f"crew {role} A. N. {name}"
    for role, name in (
        ("host", "Other"), ("dealer", "Example"), ("director", "Sample"), ("judge", "Instance"),
        ("operator", "Specimen"), ("lighting", "Extra"), ("sound", "Understudy"),
    )
)  # fmt: skip
WON = "card KS;card 9H;card 8D;ask;buzz 1;correct;card AC;keep"
ROLLS = ("open", "meet", "meet 1", "break", "break;roll back", "prize", "prize;roll off", "credits")


@cache
def rolled(what, details=DETAILS, names="Ana Ben Cy"):
    """The updates of a first round, and then of `roll WHAT`."""
    return footage.updates(f"{CREW};game season1 {names} {details};{WON};roll {what}")
