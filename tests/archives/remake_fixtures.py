"""`uv run python -m tests.archives.remake_fixtures`. Never for a version that has been released."""

import json
import os

import django
from django.core.management import call_command


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throw-away database
    os.environ["BACKCHANNEL_TEST_DATABASE"] = "sqlite"
    django.setup()
    call_command("migrate", verbosity=0)
    from campaign.archives.exporting import export_campaign
    from characters.archives.agents import export_agent
    from tests.archives.sample import AGENT_V1, CAMPAIGN_V1, build

    agent = build()
    files = {CAMPAIGN_V1: export_campaign(agent.campaign), AGENT_V1: export_agent(agent)}
    for path, raw in files.items():
        # A record to a line
        text = json.dumps(json.loads(raw), ensure_ascii=False).replace('{"key"', '\n{"key"')
        path.write_text(text.replace(" \n", "\n") + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
