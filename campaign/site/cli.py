import os

from django.core.management import execute_from_command_line


def main() -> None:
    # Not setdefault: another Django project's settings may be in the user's shell.
    os.environ["DJANGO_SETTINGS_MODULE"] = "campaign.site.settings"
    execute_from_command_line()
