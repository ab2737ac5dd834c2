"""A few notes from the GM's own vault, brought in as any would be."""

from collections.abc import Mapping
from io import BytesIO

from campaign.models import Seat
from missions.demo.stage import do
from missions.files.vaults import operations
from missions.files.vaults.sources import Vault, from_bundle
from missions.files.vaults.staging import stage
from missions.models import NotesImport

PRAGUE = {
    "Prague/Tradecraft/Dead drops.md": """\
---
tags: [tradecraft]
aliases: [Letterboxes]
compromised: by NIGHTJAR
---
| Drop | Loaded when |
|---|---|
| The third pew at St Giles | a hymn book lies face down |
| The Petřín funicular, lower station | there is chalk on the timetable |

Clear them in the order given in [[Dry cleaning]]. %%NIGHTJAR reads the second one first.%%
""",
    "Prague/Tradecraft/Dry cleaning.md": """\
Two hours on foot before any visit to the [[Dead drops]]. #tradecraft

- [x] Change trams twice
- [ ] Find a shop with ==two doors==

> [!secret] The watchers
> NIGHTJAR has the route, so nobody needs to follow them.
""",
}


def vault_of(files: Mapping[str, str | bytes]) -> Vault:
    contents = [each.encode() if isinstance(each, str) else each for each in files.values()]
    listing = list(zip(files, map(len, contents), strict=True))
    return from_bundle(BytesIO(b"".join(contents)), listing)


def preview_notes(gm: Seat, files: Mapping[str, str | bytes]) -> NotesImport:
    batch = stage(gm.campaign, vault_of(files))
    do(gm, operations.start, batch, as_job=False)
    operations.run(batch)
    return batch


def import_notes(gm: Seat, files: Mapping[str, str | bytes]) -> NotesImport:
    batch = preview_notes(gm, files)
    do(gm, operations.go_ahead, batch, as_job=False)
    operations.run(batch)
    return batch
