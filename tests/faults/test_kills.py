"""The server is killed while several phones are writing."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import httpx

from tests.support.processes import wait_for

KILLS, WRITERS = 20, 4
NOTES = """
import json
from campaign.models import Entry
notes = Entry.objects.filter(headline="notes").values_list("working", flat=True)
texts = [each["lines"][0]["line"]["text"] for each in notes]
print(json.dumps([text for text in texts if text.startswith("signal-")]))
"""


def send(phone, text):
    """A note under its own text as the key, as a page would send it and send it again."""

    def taken():
        answer = phone.post("log/note/", to="table", key=text, text=text)
        return answer.status_code != 429 and answer.raise_for_status()

    return wait_for(taken, "the limit on changes to let a note through")


def write_until_cut_off(phone, name, acknowledged):
    numbers = count()
    while True:
        text = f"signal-{name}-{next(numbers)}"
        try:
            send(phone, text)
        except httpx.TransportError:
            return text
        acknowledged.append(text)


def test_twenty_kills_lose_no_acknowledged_write_and_apply_none_twice(deployment, phone):
    deployment.stop_worker()
    demo = deployment.new_demo()
    links = [demo.gm, demo.player]
    doomed = [phone(link.replace(deployment.urls[1], deployment.urls[0])) for link in links]
    # In the server set-up, what was cut off is sent again to the other process.
    others = [phone(link.replace(deployment.urls[0], deployment.urls[1])) for link in links]
    chance, acknowledged = random.Random(9), []

    for kill in range(KILLS):
        enough = len(acknowledged) + chance.randint(1, 12)
        with ThreadPoolExecutor(WRITERS) as threads:
            writers = [
                threads.submit(write_until_cut_off, doomed[n % 2], f"{kill}-{n}", acknowledged)
                for n in range(WRITERS)
            ]
            try:
                wait_for(lambda enough=enough: len(acknowledged) >= enough, "some writes")
            finally:
                deployment.webs[0].kill()
        deployment.revive(0)
        for n, writer in enumerate(writers):
            send(others[n % 2], writer.result())
            acknowledged.append(writer.result())
            if (first := f"signal-{kill}-{n}-0") in acknowledged:
                assert "Already-Applied" in send(others[n % 2], first).headers

    assert sorted(json.loads(deployment.python(NOTES))) == sorted(acknowledged)
