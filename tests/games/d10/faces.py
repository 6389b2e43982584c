"""Scripted d10s. A roll has to throw exactly these, so they prove the size of its pool too."""


def pool(size, hits=0):
    """That many faces, of which `hits` succeed and none adds a die or botches."""
    assert 0 <= hits <= size
    return [8] * hits + [2] * (size - hits)


async def roll(seat, line, hits=0):
    """Type a command whose first `hits` dice succeed, and whose others don't."""
    await seat.send(":dice " + " ".join(map(str, pool(hits + 60, hits))))
    return await seat.do(line)
