"""The long reads behind exports."""

from bot import limits
from bot.store import journal
from bot.store.files import open_read_only
from bot.store.shapes import Campaign, Macro
from tests.store.rows import add_entries, ids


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


async def test_an_export_reads_its_own_users_latest_rows_and_living_documents(table, path, monkeypatch):
    macros = [Macro(f"{owner}/{name}", owner, name, "2d6") for owner in ("ann", "anna") for name in "abc"]
    campaigns = [Campaign(gm, "Ours", {gm: "A GM"}) for gm in ("ann", "anna")]

    def fill(store):
        add_entries(store, {}, {}, {"server": "away"}, {"user": "anna"})
        documents = store.documents("home")
        for each in (*macros, *campaigns):
            documents.put(each)
        documents.delete(macros[1])
        documents.save(4)

    await table.database.transact(fill)
    monkeypatch.setattr(limits, "EXPORT_ROWS", 2)
    archive = journal.Archive(path)
    assert ids(archive.entries_by("ann")) == [3, 2]
    assert [key for _, _, key, _ in archive.documents_of("ann", ("home", "macro", "ann/a"))] == ["ann/c"]
    assert archive.campaigns_naming("ann") == [("home", "ann")]
