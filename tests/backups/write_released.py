"""Writes the data that a release is remembered by. See test_upgrade.py.

Run it from a checkout of that release, with an empty BACKCHANNEL_DATA, and never again:

    export BACKCHANNEL_SECRET_KEY=released
    backchannel migrate && backchannel shell --no-imports < write_released.py > VERSION.json
    backchannel backup VERSION.backup && xz VERSION.backup
"""

import json

from campaign.accounts.links import owner_link
from django.test import Client
from django.urls import reverse

from campaign.demo import demo_links
from campaign.models import Entry
from characters.actions.operations import roll_for_team
from missions.demo.stage import do

PASSWORD = "tinker tailor 1974"

laptop, phone, tablet = Client(), Client(), Client()
account = {"username": "Control", "password1": PASSWORD, "password2": PASSWORD}
tablet.post(owner_link().get_absolute_url(), account)
homes = {}
for campaign, gm, player in demo_links():
    homes[campaign.game_key] = campaign.get_absolute_url()
    tablet.post(gm.get_absolute_url())
    phone.post(player.get_absolute_url())
    for text in ("Élodie has the négatifs", "Said in haste"):
        phone.post(reverse("note", args=[campaign.key]), {"text": text})
    phone.post(reverse("undo", args=[campaign.key, Entry.objects.latest("stamp").key]))
    if campaign.game_key == "impossible_missions":
        pool = player.seat.characters.get().resources.first()
        for _ in range(2):
            step = reverse("step", args=[campaign.key, "resource", pool.key])
            phone.post(f"{step}?path=value", {"by": -1})
        tablet.post(reverse("undo_last", args=[campaign.key]))
        do(gm.seat, roll_for_team, {"subject": "Stealth"}, secret=False)
tablet.post(reverse("keep_seats"))
laptop.post(reverse("sign_in"), {"username": "Control", "password": PASSWORD})

cookies = {
    name: {each.key: each.value for each in client.cookies.values()}
    for name, client in {"laptop": laptop, "phone": phone, "tablet": tablet}.items()
}
print(json.dumps({"homes": homes, "cookies": cookies}, indent=2))  # noqa: T201
