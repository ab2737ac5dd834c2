"""0.1.0 kept a copy of each text that its writer had written. Now a digest of each is kept."""

import json
from typing import Any
from zlib import crc32


def digest_texts(facts: Any) -> Any:
    """A mission's `facts`. Any of another shape are left for the checks to refuse."""
    match facts:
        case {"written": dict(written), "rewritten": list(rewritten), **rest}:
            digests = {
                name: f"{crc32(json.dumps(each).encode()):08x}" for name, each in written.items()
            }
            digests |= dict.fromkeys(map(str, rewritten), "")  # the GM's own
            rest.pop("seed", None)
            return rest | {"parts": {"mission": {"digests": digests}}}
    return facts
