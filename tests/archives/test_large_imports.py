"""A connection that has served a small database takes a long log in its stride."""

ENTRIES = 1000

# It runs in one connection, and prints the rows that the commit's checks of foreign keys read.
IMPORT = f"""
from django.db import connection, transaction
from campaign.keys import new_key
from tests.archives.files import CAMPAIGN_V2, contents, imported
from tests.support.table import lay_table

lay_table()
cursor = connection.cursor()
cursor.execute("ANALYZE")  # as autovacuum does in a server's first minutes
lay_table()

file = contents(CAMPAIGN_V2.read_bytes())
log = file["records"]["entry"]
edit = next(entry for entry in log if entry["changes"])
log += [edit | {{"key": new_key()}} for _ in range({ENTRIES})]
READ = "SELECT seq_tup_read FROM pg_stat_xact_user_tables WHERE relname = 'campaign_entry'"
with transaction.atomic():
    imported(file)
    before = cursor.execute(READ).fetchone()[0]
    connection.check_constraints()
    print(cursor.execute(READ).fetchone()[0] - before)
"""


def test_postgres_does_not_read_the_whole_log_to_check_each_imported_change(server):
    assert int(server.python(IMPORT)) < 10 * ENTRIES
