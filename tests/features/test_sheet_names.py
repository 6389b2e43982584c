"""Which sheet a name, or no name, means once another is renamed or deleted."""


def new(name):
    return f"/sheet new {name} game:soterion stats:hp 9"


async def test_a_gms_own_names_do_not_limit_a_players(seat):
    await seat.do(":as gm", "/gm claim", new("Kit"), ":as Ann", new("Wren"), "/party join")
    await seat.do(":as gm", "/sheet rename Kit who:Wren")
    assert (await seat.do(":as Ann", "/sheet list")).result == {"characters": ["Kit"]}


async def test_deleting_one_sheet_leaves_the_choice_of_another(seat):
    await seat.do(new("Kit"), new("Wren"), new("Lee"), "/sheet use Kit", "/sheet delete Lee")
    assert (await seat.do("/sheet show")).result["name"] == "Kit"
