"""The long reads behind exports."""

from bot.store import journal


async def test_rows_are_read_in_batches_and_none_is_missed(seat, path, monkeypatch):
    await seat.do(*["/roll 2d6"] * 7)
    read, convert = [], journal._converted
    monkeypatch.setattr(journal, "_EXPORT_BATCH", 3)
    monkeypatch.setattr(journal, "_converted", lambda row, how: read.append(row) or convert(row, how))
    progress = [(entry.id, len(read)) for entry in journal.Archive(path).entries_by("you")]
    assert progress == [(7, 3), (6, 3), (5, 3), (4, 6), (3, 6), (2, 6), (1, 7)]
