from django.urls import reverse

from campaign.models import Campaign
from tests.support.table import client_for
from tests.support.visits import proposed


class Editor:
    """The GM at the house rules' forms."""

    def __init__(self, gm):
        self.key, self.client = gm.campaign.key, client_for(gm, headers={"HX-Request": "true"})

    @property
    def game(self):
        return Campaign.objects.get(key=self.key).game

    def save(self, table, row=None, **changes):
        """Open a form, and send it back as a browser would, with these fields changed."""
        address = reverse("house_table" if row is None else "house_row", args=[self.key, table])
        query = {"name": row or ""}
        form = self.client.get(address, query).context["form"]
        data = {field.name: field.value() for field in form} | changes
        data = {name: value for name, value in data.items() if value is not None}
        return self.client.post(address, data, query_params=query)

    def remove(self, table, row):
        address = reverse("house_row", args=[self.key, table])
        return self.client.post(address, query_params={"name": row, "remove": 1})

    def reset(self, *table):
        address = reverse("reset_table" if table else "reset_house", args=[self.key, *table])
        shown = {} if table else proposed(self.client.get(address).context["form"])
        self.client.post(address, shown)
