"""The real server in either set-up, with its tables laid."""

import json
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench.seats import Seat
from tests.support.deployment import CHECKOUT, Deployment
from tests.support.environment import find_postgres, find_redis
from tests.support.services import Postgres, Redis

LOGS = (5_000, 50_000)


class Server:
    def __init__(self, deployment, laid):
        self.deployment, self.pool, self.old = deployment, laid["pool"], laid["old"]
        agents, ports = ["", *laid["agents"]], deployment.ports
        *self.tables, self.usual, self.long, self.stocked = (
            [
                Seat(ports[place % len(ports)], home, cookie, agents[place])
                for place, cookie in enumerate(cookies)
            ]
            for home, cookies in laid["tables"]
        )
        for seat in (*self.usual, *self.long, *self.stocked):  # signed in, as for the floor
            seat.cookie += f"; {laid['session']}"

    def megabytes(self):
        """Resident, in the largest web process. The embedded one holds the worker too."""
        pids = ",".join(str(each.pid) for each in self.deployment.webs)
        sizes = subprocess.check_output(["ps", "-o", "rss=", "-p", pids]).split()
        return max(map(int, sizes)) / 1024


@contextmanager
def serving(tables, *, embedded):
    with ExitStack() as stack:
        data = Path(stack.enter_context(TemporaryDirectory()))
        services = {} if embedded else _services(stack, data)
        deployment = Deployment(data, command=(sys.executable, "-m", "django"), **services)
        deployment.environment |= {
            "DJANGO_SETTINGS_MODULE": "tests.bench.settings",
            "PYTHONPATH": str(CHECKOUT),
        }
        stack.callback(deployment.close)
        if not embedded:
            deployment.run("migrate")
        deployment.start()
        laid = deployment.python(f"from tests.bench.tables import lay; lay({tables}, *{LOGS})")
        yield Server(deployment, json.loads(laid))


def _services(stack, data):
    if not (find_postgres() and find_redis()):
        sys.exit("The server set-up needs Postgres and Redis installed.")
    postgres, redis = stack.enter_context(Postgres().running()), Redis(data)
    redis.start()
    stack.callback(redis.stop)
    return {"database_url": postgres.url(postgres.create_database()), "redis_url": redis.url}
