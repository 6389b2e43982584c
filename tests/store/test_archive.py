"""The long reads behind exports."""

from bot.store import journal
from bot.store.files import open_read_only


async def test_rows_are_read_in_batches_and_none_is_missed(seat, path, monkeypatch):
    await seat.do(*["/roll 2d6"] * 7)
    read, convert = [], journal._converted
    monkeypatch.setattr(journal, "_EXPORT_BATCH", 3)
    monkeypatch.setattr(journal, "_converted", lambda row, how: read.append(row) or convert(row, how))
    progress = [(entry.id, len(read)) for entry in journal.Archive(path).entries_by("you")]
    assert progress == [(7, 3), (6, 3), (5, 3), (4, 6), (3, 6), (2, 6), (1, 7)]


async def test_a_users_space_takes_no_more_work_to_count_after_many_commands(seat, path, monkeypatch):
    steps = []

    def open_counting_steps(path):
        connection = open_read_only(path)
        connection.set_progress_handler(lambda: steps.append(1), 1)
        return connection

    def space_and_steps():
        steps.clear()
        return journal.Archive(path).document_bytes("you"), len(steps)

    monkeypatch.setattr(journal, "open_read_only", open_counting_steps)
    await seat.do("/sheet new Mei game:d10 stats:STR 3", "/fight start", "/fight add Orc", "/roll 2d6")
    before = space_and_steps()
    await seat.do(*["/roll 2d6"] * 20)
    assert space_and_steps() == before
