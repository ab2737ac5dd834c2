from campaign.log.write import Draft
from campaign.models import Picture, Record


def set_picture(draft: Draft, holder: Record, webp: bytes | None) -> None:
    """The holder keeps the key in its field `picture`. The old one stays, for undo."""
    draft.set(holder, "picture", draft.create(Picture(webp=webp)).key if webp else "")
