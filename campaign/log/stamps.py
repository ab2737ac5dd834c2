"""Stamps put a campaign's records and entries in order.

They are times, and never counts, so the gap between two says nothing of secrets in between.
"""

from time import perf_counter_ns

from campaign.keys import now
from campaign.models import Campaign


class Stamper:
    """Gives out the stamps of one write. Make it under the campaign's lock."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._first = campaign, now()
        if self._first <= campaign.stamp:
            # The clock was set back. Stamps run at half speed until it has caught up with them.
            passed = max(0, self._first - (campaign.clock or self._first))
            self._first = campaign.stamp + passed // 2
        # The time of day may tick only every 15.6 ms, as on Windows. This counter is finer.
        self._began = perf_counter_ns()

    def __call__(self) -> int:
        campaign = self._campaign
        elapsed = (perf_counter_ns() - self._began) // 1000
        campaign.stamp, campaign.clock = max(self._first + elapsed, campaign.stamp + 1), now()
        return campaign.stamp
