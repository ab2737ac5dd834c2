import asyncio
import errno
import socket
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import suppress
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection, connections

from campaign.demo import demo_links
from campaign.jobs.attendance import start_watching_workers
from campaign.jobs.worker import start_worker_thread
from campaign.people.accounts.links import owner_link
from campaign.reading.hub import hub
from campaign.site import open_files
from campaign.site.terminal import qr_code
from campaign.site.upgrades import stop_when_upgraded
from campaign.site.upkeep import start_upkeep
from campaign.storage.backups import schema, use
from campaign.storage.backups.automatic import start_daily_backups
from campaign.storage.faults.outages import outage, watch_database
from campaign.web import addresses

LONGEST_QUERY_SECONDS = 60  # in Postgres, once it is migrated


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.end_streams()  # or uvicorn would wait for them for ever
        await super().shutdown(sockets)
        await asyncio.to_thread(empty_journal)


def empty_journal() -> None:
    """So that SQLite's one file holds all play, for a host who copies it once we have stopped."""
    if connection.vendor == "sqlite" and not outage():
        with suppress(DatabaseError), connection.cursor() as cursor:  # the next start reads both
            cursor.execute("PRAGMA busy_timeout = 1000")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def port_number(text: str) -> int:
    if not text.isdecimal() or not 0 <= int(text) <= 65535:
        raise ArgumentTypeError("a port is a number from 1 to 65535, or 0 for any free one")
    return int(text)


class Command(BaseCommand):
    help = "Bring the database up to date and run Backchannel."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=port_number, default=8000, help="default: 8000")
        parser.add_argument("--demo", action="store_true", help="add sample campaigns, once")
        where = parser.add_mutually_exclusive_group()
        where.add_argument("--lan", action="store_true", help="let phones on this network in")
        where.add_argument("--bind", default="127.0.0.1", help="the IPv4 address to listen on")

    @use.serving()
    def handle(self, *args: Any, port: int, demo: bool, lan: bool, bind: str, **_: Any) -> None:
        open_files.raise_limit()
        try:
            listener = socket.create_server(("0.0.0.0" if lan else bind, port), backlog=2048)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise CommandError(
                    f"Port {port} is in use. Stop what is using it, or choose another with --port."
                ) from error
            raise CommandError(f"Cannot listen on port {port}: {error.strerror}.") from error
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port = listener.getsockname()[1]
        try:
            call_command("migrate", verbosity=0)
        except DatabaseError as error:
            raise CommandError(f"Cannot open the database: {error}") from error

        others = [f"http://{ip}:{port}" for ip in addresses.lan_addresses()] if lan else []
        addresses.lan_origin = others[0] if others else ""
        watch_database(longest_query=LONGEST_QUERY_SECONDS)
        stop_when_upgraded(schema.applied(connection))
        self.announce(addresses.printed_origin(port, bind), others[1:], demo=demo, lan=lan)
        connections.close_all()

        start_upkeep()
        if settings.REDIS_URL:
            start_watching_workers()
        else:
            start_worker_thread()
        if connection.vendor == "sqlite":
            start_daily_backups()
        config = uvicorn.Config(
            "campaign.site.asgi:application",
            lifespan="on",
            log_level="warning",
            timeout_graceful_shutdown=5,
        )
        with suppress(KeyboardInterrupt):
            Server(config).run([listener])

    def announce(self, origin: str, others: list[str], *, demo: bool, lan: bool) -> None:
        say = self.stdout.write
        if lan and addresses.is_local(origin):
            say("This machine is on no network, so phones cannot reach it.")
        elif lan:
            say("Point a phone on the same network at this:")
            say(qr_code(origin))
            if others:
                say(f"If it cannot connect, try {' or '.join(others)}")
        if link := owner_link():
            say(f"Create the owner's account: {origin}{link.get_absolute_url()}")
        for campaign, gm, player in demo_links() if demo else ():
            say(f"\nDemo: {campaign.name} ({campaign.game.title})")
            say(f"GM: {origin}{gm.get_absolute_url()}")
            say(f"Player: {origin}{player.get_absolute_url()}")
        say(f"\nBackchannel is at {origin}/ (Ctrl-C stops it)")
        self.stdout.flush()
