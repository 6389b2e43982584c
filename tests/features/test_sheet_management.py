"""What is done to a sheet as a whole: renaming, giving, leaving and deleting."""


def new(name):
    return f"/sheet new {name} game:soterion stats:hp 9"


async def test_a_gms_own_names_do_not_limit_a_players(seat):
    await seat.do(":as gm", "/gm claim", new("Kit"), ":as Ann", new("Wren"), "/party join")
    await seat.do(":as gm", "/sheet rename Kit who:Wren")
    assert (await seat.do(":as Ann", "/sheet list")).result == {"characters": ["Kit"]}


async def test_deleting_one_sheet_leaves_the_choice_of_another(seat):
    await seat.do(new("Kit"), new("Wren"), new("Lee"), "/sheet use Kit", "/sheet delete Lee")
    assert (await seat.do("/sheet show")).result["name"] == "Kit"


async def test_a_sheet_from_the_gm_has_its_place_in_a_locked_party(seat):
    await seat.do(":as gm", "/gm claim", "/party lock", new("Kit"), "/sheet give Kit user:Ann")
    assert "Kit" in (await seat.do(":as Ann", ":press Accept", "/party show")).text


async def test_an_npc_that_leaves_its_campaign_is_still_an_npc(seat):
    await seat.do(":as gm", "/gm claim", new("Kit"), "/sheet leave Kit")
    assert "Show the table" not in (await seat.do("/sheet show Kit")).buttons
